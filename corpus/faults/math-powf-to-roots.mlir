// Pattern: PowFStrengthReduction
// Kind: wrong-value
// Options: --patterns math.algebraic_simplification
// Cause: A power of 0.5 or 0.75 becomes square roots, which differ at minus infinity.
// Confirmed: mlir-runner
func.func @f(%x: f32) -> f32 {
  %power = arith.constant 0.75 : f32
  %r = math.powf %x, %power : f32
  return %r : f32
}
