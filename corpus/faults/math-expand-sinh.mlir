// Pattern: @math.sinh
// Kind: wrong-value
// Options: --patterns math.expand_ops
// Cause: `(exp(x) - exp(-x)) / 2` turns -0 into +0.
// Confirmed: mlir-runner
func.func @f(%x: f32) -> f32 {
  %r = math.sinh %x : f32
  return %r : f32
}
