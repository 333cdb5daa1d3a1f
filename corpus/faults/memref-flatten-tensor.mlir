// MLIR: 22.1.8
// Cause: The source of a transfer is taken for a memref, although it may be a tensor.
// Argument: `mlir-opt` crashes too.
// Pattern: MemRefRewritePattern@vector.transfer_read
// Kind: crash
// Root: vector.transfer_read
// Ops: vector.transfer_read
// Needs: tensor<
// Options: --patterns 'memref.flatten/MemRefRewritePattern@vector.transfer_read' --once
func.func @f(%arg0: index, %arg1: tensor<1x1xi8>, %arg2: i8) {
  %0 = vector.transfer_read %arg1[%arg0, %arg0], %arg2 {in_bounds = [true, true]} : tensor<1x1xi8>, vector<1x1xi8>
  return
}

// -----

// Pattern: MemRefRewritePattern@vector.transfer_write
// Kind: crash
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Needs: tensor<
// Options: --patterns memref.flatten
func.func @f(%arg0: vector<1x1xi8>, %arg1: index, %arg2: tensor<1x1xi8>) -> tensor<1x1xi8> {
  %0 = vector.transfer_write %arg0, %arg2[%arg1, %arg1] {in_bounds = [true, true]} : vector<1x1xi8>, tensor<1x1xi8>
  return %0 : tensor<1x1xi8>
}
