// MLIR: 22.1.8
// Cause: The slices are sized as if the ratio of the widths divided the result's length.
// Argument: MLIR's verifier.
// Pattern: BreakDownVectorBitCast
// Kind: invalid-ir
// Root: vector.bitcast
// Ops: vector.bitcast
// Needs: 'vector\.bitcast' op source/result bitwidth of the minor
// Options: --patterns vector.break_down_bitcast/BreakDownVectorBitCast --once
func.func @f(%arg0: vector<8xf4E2M1FN>) {
  %0 = vector.bitcast %arg0 : vector<8xf4E2M1FN> to vector<2xf16>
  return
}
