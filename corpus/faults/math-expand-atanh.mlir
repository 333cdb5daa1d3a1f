// Pattern: @math.atanh
// Kind: wrong-value
// Options: --patterns math.expand_ops
// Cause: `log((1 + x) / (1 - x)) / 2` turns -0 into +0.
// Confirmed: mlir-runner
func.func @f(%x: f32) -> f32 {
  %r = math.atanh %x : f32
  return %r : f32
}
