// MLIR: 22.1.8
// Cause: Only the low 64 bits of a constant exponent are read, so 2^64 + 1 counts as 1.
// Pattern: PowIStrengthReduction@math.fpowi
// Kind: wrong-value
// Root: math.fpowi
// Ops: math.fpowi
// Needs: i(6[5-9]|[7-9]\d|\d{3,})\b
// Options: --patterns math.algebraic_simplification
func.func @f(%x: f32) -> f32 {
  %n = arith.constant 18446744073709551617 : i128
  %r = math.fpowi %x, %n : f32, i128
  return %r : f32
}
