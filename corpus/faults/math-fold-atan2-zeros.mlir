// MLIR: 22.1.8
// Cause: `atan2` of two zeros folds to NaN.
// Pattern: fold:math.atan2
// Kind: wrong-value
// Root: math.atan2
// Ops: math.atan2
// Needs: (?i)becomes -?nan
// Options: --patterns canonicalization
func.func @f() -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = math.atan2 %zero, %zero : f32
  return %r : f32
}
