// MLIR: 22.1.8
// Cause: `log((1 + x) / (1 - x)) / 2` turns -0 into +0.
// Pattern: @math.atanh
// Kind: wrong-value
// Root: math.atanh
// Ops: math.atanh
// Options: --patterns math.expand_ops
func.func @f(%x: f32) -> f32 {
  %r = math.atanh %x : f32
  return %r : f32
}
