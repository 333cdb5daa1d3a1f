// MLIR: 22.1.8
// Cause: `delinearize_index` is marked speculatable, but becomes divisions that are undefined for a
//   basis of 0.
// Argument: Division by zero is undefined.
// Pattern: LowerDelinearizeIndexOps#1
// Kind: new-ub
// Root: affine.delinearize_index
// Ops: affine.delinearize_index
// Readings: speculatable
// Options: --patterns affine.expand_index_ops
func.func @f(%arg0: index) -> index {
  %0:4 = affine.delinearize_index %arg0 into (1, %arg0, %arg0) : index, index, index, index
  return %0#0 : index
}
