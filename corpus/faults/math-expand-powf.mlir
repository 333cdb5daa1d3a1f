// MLIR: 22.1.8
// Cause: `powf(a, b)` becomes `exp(b * log(a))`, which is NaN for every negative base.
// Pattern: @math.powf
// Kind: wrong-value
// Root: math.powf
// Ops: math.powf
// Options: --patterns math.expand_ops
func.func @f(%a: f32, %b: f32) -> f32 {
  %r = math.powf %a, %b : f32
  return %r : f32
}
