// MLIR: 22.1.8
// Cause: The memref becomes 1-D under a vector of several dimensions.
// Argument: MLIR's verifier.
// Pattern: MemRefRewritePattern@vector.load
// Kind: invalid-ir
// Root: vector.load
// Ops: vector.load
// Needs: 'vector\.load' op destination memref has lower rank than the result vector
// Options: --patterns memref.flatten
func.func @f(%arg0: index, %arg1: memref<1x1xf32, strided<[?, 1], offset: ?>>) -> vector<1x1xf32> {
  %0 = vector.load %arg1[%arg0, %arg0] : memref<1x1xf32, strided<[?, 1], offset: ?>>, vector<1x1xf32>
  return %0 : vector<1x1xf32>
}

// -----

// Pattern: MemRefRewritePattern@vector.store
// Kind: invalid-ir
// Root: vector.store
// Ops: vector.store
// Needs: 'vector\.store' op source memref has lower rank than the vector to store
// Options: --patterns memref.flatten
func.func @f(%arg0: index, %arg1: memref<?x1xf4E2M1FN>, %arg2: vector<1x1xf4E2M1FN>) {
  vector.store %arg2, %arg1[%arg0, %arg0] : memref<?x1xf4E2M1FN>, vector<1x1xf4E2M1FN>
  return
}

// -----

// Pattern: MemRefRewritePattern@vector.transfer_write
// Kind: invalid-ir
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Needs: 'vector\.transfer_write' op requires a permutation_map with result dims of the same rank as the vector type
// Options: --patterns memref.flatten
func.func @f(%arg0: memref<1x1xi8>, %arg1: vector<1x1xi8>, %arg2: index) {
  vector.transfer_write %arg1, %arg0[%arg2, %arg2] {in_bounds = [true, true]} : vector<1x1xi8>, memref<1x1xi8>
  return
}

// -----

// Pattern: MemRefRewritePattern@vector.transfer_read
// Kind: invalid-ir
// Root: vector.transfer_read
// Ops: vector.transfer_read
// Needs: 'vector\.transfer_read' op requires a permutation_map with result dims of the same rank as the vector type
// Options: --patterns memref.flatten
func.func @f(%arg0: bf16, %arg1: memref<1x1xbf16>, %arg2: index) -> vector<1x1xbf16> {
  %0 = vector.transfer_read %arg1[%arg2, %arg2], %arg0 {in_bounds = [true, true]} : memref<1x1xbf16>, vector<1x1xbf16>
  return %0 : vector<1x1xbf16>
}
