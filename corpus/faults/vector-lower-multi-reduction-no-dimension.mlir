// MLIR: 22.1.8
// Cause: A 1-D reduction is assumed to give a scalar, although it may reduce no dimension.
// Argument: MLIR's verifier.
// Pattern: OneDimMultiReductionToTwoDim
// Kind: invalid-ir
// Root: vector.multi_reduction
// Ops: vector.multi_reduction
// Needs: 'vector\.broadcast' op dimension mismatch
// Options: --patterns vector.lower_multi_reduction/OneDimMultiReductionToTwoDim --once
func.func @f(%arg0: vector<[1]xf32>) {
  %0 = vector.multi_reduction <minnumf>, %arg0, %arg0 [] : vector<[1]xf32> to vector<[1]xf32>
  return
}
