// Pattern: @math.powf
// Kind: wrong-value
// Options: --patterns math.expand_ops
// Cause: `powf(a, b)` becomes `exp(b * log(a))`, which is NaN for every negative base.
// Confirmed: mlir-runner
func.func @f(%a: f32, %b: f32) -> f32 {
  %r = math.powf %a, %b : f32
  return %r : f32
}
