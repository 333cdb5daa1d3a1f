// MLIR: 22.1.8
// Cause: A transfer's own mask is replaced by the one around it, not intersected with it.
// Argument: A lane that its own mask turns off is then read.
// Upstream: https://github.com/llvm/llvm-project/issues/225244
// Pattern: MaskedTransferReadOpPattern
// Kind: wrong-value
// Root: vector.mask
// Ops: vector.mask vector.transfer_read
// Readings: masked-lanes
// Options: --patterns lower-vector-mask
func.func @f(%arg0: memref<i32>, %arg1: vector<1xi1>, %arg2: vector<1xi1>, %arg3: i32) -> vector<i32> {
  %0 = vector.mask %arg1 { vector.transfer_read %arg0[], %arg3, %arg2 : memref<i32>, vector<i32> } : vector<1xi1> -> vector<i32>
  return %0 : vector<i32>
}
