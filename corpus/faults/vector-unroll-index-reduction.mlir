// MLIR: 22.1.8
// Cause: Scalar results are refused by `isIntOrFloat`, which lets `index` through.
// Argument: `check` alone.
// Pattern: UnrollMultiReductionPattern
// Kind: crash
// Root: vector.multi_reduction
// Ops: vector.multi_reduction
// Needs: to index
// Options: --patterns vector.unroll/UnrollMultiReductionPattern --once
func.func @f(%arg0: index, %arg1: vector<3xindex>) {
  %0 = vector.multi_reduction <add>, %arg1, %arg0 [0] : vector<3xindex> to index
  return
}
