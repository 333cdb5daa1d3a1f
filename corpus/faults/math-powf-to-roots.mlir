// MLIR: 22.1.8
// Cause: A power of 0.5 or 0.75 becomes square roots, which differ at minus infinity.
// Pattern: PowFStrengthReduction
// Kind: wrong-value
// Root: math.powf
// Ops: math.powf
// Options: --patterns math.algebraic_simplification
func.func @f(%x: f32) -> f32 {
  %power = arith.constant 0.75 : f32
  %r = math.powf %x, %power : f32
  return %r : f32
}
