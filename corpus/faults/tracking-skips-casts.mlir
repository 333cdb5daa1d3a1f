// Pattern: tracking:upstream-skips-casts
// Kind: wrong-handle
// Options: --patterns canonicalization
// Cause: The listener looks for a replacement through casts, although they may lose bits.
// Confirmed: The handle of an op that gives the low byte moves to one that gives the whole sum.
func.func @f(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %first = arith.addi %a, %b : i32
  %narrow = arith.trunci %first : i32 to i8
  %wide = arith.extui %narrow : i8 to i32
  %r = arith.addi %wide, %zero : i32
  return %r : i32
}
