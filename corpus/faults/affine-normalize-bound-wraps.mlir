// MLIR: 22.1.8
// Cause: The lower bound is subtracted from the upper, which overflows for a very negative one.
// Argument: The old loop does not run, and the new one's bound has no value.
// Pattern: pass:affine-loop-normalize
// Kind: new-ub
// Ops: affine.for
// Options: --patterns affine-loop-normalize
func.func @f(%arg0: index) {
  affine.for %arg1 = 1 to %arg0 {
  }
  return
}
