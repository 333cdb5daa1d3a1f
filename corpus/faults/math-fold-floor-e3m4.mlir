// Pattern: fold:math.floor
// Kind: wrong-value
// Options: --patterns canonicalization
// Cause: Rounding an `f8E3M4` constant to an integer overflows inside the folder, and gives NaN.
// Confirmed: mlir-runner
func.func @f() -> f8E3M4 {
  %two = arith.constant 2.0 : f8E3M4
  %r = math.floor %two : f8E3M4
  return %r : f8E3M4
}
