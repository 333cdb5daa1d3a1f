// MLIR: 22.1.8
// Cause: A transfer inside `vector.mask` is split, although the mask's region can hold only one op.
// Argument: `check` alone.
// Pattern: VectorTransferFullPartialRewriter
// Kind: crash
// Root: vector.transfer_read
// Ops: vector.mask vector.transfer_read
// Options: --patterns 'vector.split_transfer_full_partial{split_transfer_strategy=vector-transfer}/VectorTransferFullPartialRewriter' --once
func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: vector<1xi1>, %arg3: index) {
  %0 = vector.mask %arg2 { vector.transfer_read %arg0[%arg3], %arg1 : memref<1xi32>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
  return
}
