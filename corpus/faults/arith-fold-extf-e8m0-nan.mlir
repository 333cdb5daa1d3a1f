// Pattern: fold:arith.extf
// Kind: wrong-value
// Options: --patterns canonicalization
// Cause: Extending the NaN of `f8E8M0FNU` folds to infinity.
// Confirmed: The bit pattern 0xFF of that type is NaN, and it has no infinity.
func.func @f() -> f32 {
  %nan = arith.constant 0xFF : f8E8M0FNU
  %r = arith.extf %nan : f8E8M0FNU to f32
  return %r : f32
}
