// MLIR: 22.1.8
// Cause: The split point is an `affine.apply`, although the counter may not be an `index`.
// Argument: MLIR's verifier.
// Pattern: ForLoopPeelingPattern
// Kind: invalid-ir
// Root: scf.for
// Ops: scf.for
// Needs: 'affine\.apply' op operand
// Options: --patterns scf-for-loop-peeling
func.func @f(%arg0: i32, %arg1: index) -> index {
  %0 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (index)  : i32 {
    scf.yield %arg1 : index
  }
  return %0 : index
}
