// MLIR: 22.1.8
// Cause: Rounding an `f8E3M4` constant to an integer overflows inside the folder, and gives NaN.
// Pattern: fold:math.floor
// Kind: wrong-value
// Root: math.floor
// Ops: math.floor
// Needs: f8E3M4
// Options: --patterns canonicalization
func.func @f() -> f8E3M4 {
  %two = arith.constant 2.0 : f8E3M4
  %r = math.floor %two : f8E3M4
  return %r : f8E3M4
}
