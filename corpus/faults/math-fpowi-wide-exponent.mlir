// Pattern: PowIStrengthReduction@math.fpowi
// Kind: wrong-value
// Options: --patterns math.algebraic_simplification
// Cause: Only the low 64 bits of a constant exponent are read, so 2^64 + 1 counts as 1.
// Confirmed: mlir-runner
func.func @f(%x: f32) -> f32 {
  %n = arith.constant 18446744073709551617 : i128
  %r = math.fpowi %x, %n : f32, i128
  return %r : f32
}
