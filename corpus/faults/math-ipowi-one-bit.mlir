// MLIR: 22.1.8
// Cause: A power of -1 becomes `1 / x`, but in `i1` that 1 is -1, and the division overflows.
// Argument: -1 to the power -1 is -1, but `arith.divsi` of the least integer by -1 is undefined.
// Pattern: PowIStrengthReduction@math.ipowi
// Kind: new-ub
// Root: math.ipowi
// Ops: func.call math.ipowi
// Needs: i1\b
// Options: --patterns math.algebraic_simplification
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

// -----

// Pattern: PowIStrengthReduction@math.ipowi
// Kind: new-ub
// Root: math.ipowi
// Ops: math.ipowi
// Needs: i1\b
// Options: --patterns 'math.algebraic_simplification/PowIStrengthReduction@math.ipowi' --once
func.func @f(%arg0: i1) {
  %true = arith.constant true
  %0 = math.ipowi %arg0, %true : i1
  return
}
