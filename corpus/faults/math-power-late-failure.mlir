// MLIR: 22.1.8
// Cause: The constant 1 is built before the exponent is compared with the threshold.
// Argument: Its source.
// Pattern: PowIStrengthReduction@math.fpowi
// Kind: broken-contract
// Root: math.fpowi
// Ops: math.fpowi
// Options: --patterns 'math.algebraic_simplification/PowIStrengthReduction@math.fpowi' --once
func.func @f(%arg0: f8E4M3FN) {
  %c9_i8 = arith.constant 9 : i8
  %0 = math.fpowi %arg0, %c9_i8 : f8E4M3FN, i8
  return
}
