// MLIR: 22.1.8
// Cause: A rank-0 vector is read at position 0.
// Argument: MLIR's verifier.
// Pattern: BreakDownVectorReduction
// Kind: invalid-ir
// Root: vector.reduction
// Ops: vector.reduction
// Needs: expected a scalar instead of a
// Options: --patterns 'vector.break_down_reduction{max_elements=2}/BreakDownVectorReduction' --once
func.func @f(%arg0: vector<i64>) {
  %0 = vector.reduction <add>, %arg0 : vector<i64> into i64
  return
}
