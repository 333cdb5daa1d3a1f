// Pattern: fold:math.atan2
// Kind: wrong-value
// Options: --patterns canonicalization
// Cause: `atan2` of two zeros folds to NaN.
// Confirmed: mlir-runner
func.func @f() -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = math.atan2 %zero, %zero : f32
  return %r : f32
}
