// Pattern: PowIStrengthReduction@math.ipowi
// Kind: new-ub
// Options: --patterns math.algebraic_simplification
// Cause: A power of -1 becomes `1 / x`, but in `i1` that 1 is -1, and the division overflows.
// Confirmed: -1 to the power -1 is -1, but `arith.divsi` of the least integer by -1 is undefined.
func.func @f() -> i1 {
  %true = arith.constant true
  %base = func.call @minus_one() : () -> i1
  %r = math.ipowi %base, %true : i1
  return %r : i1
}
func.func @minus_one() -> i1 {
  %true = arith.constant true
  return %true : i1
}
