// MLIR: 22.1.8
// Cause: The delinearization that is rebuilt has an outer bound, although the old one had none.
// Argument: A negative index is outside that bound.
// Pattern: CancelLinearizeOfDelinearizePortion
// Kind: new-poison
// Root: affine.linearize_index
// Ops: affine.delinearize_index affine.linearize_index
// Readings: outer-bound
// Options: --patterns canonicalization
func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index) -> index {
  %0:4 = affine.delinearize_index %arg3 into (%arg1, 1, %arg0) : index, index, index, index
  %1 = affine.linearize_index disjoint [%0#0, %0#1, %0#2, %arg0] by (1, %arg1, 1, %arg2) : index
  return %1 : index
}
