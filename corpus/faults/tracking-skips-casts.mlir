// MLIR: 22.1.8
// Cause: The listener looks for a replacement through casts, although they may lose bits.
// Argument: The handle of an op that gives the low byte moves to one that gives the whole sum.
// Pattern: tracking:upstream-skips-casts
// Kind: wrong-handle
// Ops: arith.addi arith.trunci arith.extui arith.addi
// Options: --patterns canonicalization
func.func @f(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %first = arith.addi %a, %b : i32
  %narrow = arith.trunci %first : i32 to i8
  %wide = arith.extui %narrow : i8 to i32
  %r = arith.addi %wide, %zero : i32
  return %r : i32
}
