// MLIR: 22.1.8
// Cause: `(exp(x) - exp(-x)) / 2` turns -0 into +0.
// Pattern: @math.sinh
// Kind: wrong-value
// Root: math.sinh
// Ops: math.sinh
// Options: --patterns math.expand_ops
func.func @f(%x: f32) -> f32 {
  %r = math.sinh %x : f32
  return %r : f32
}
