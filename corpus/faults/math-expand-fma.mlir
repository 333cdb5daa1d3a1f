// MLIR: 22.1.8
// Cause: `fma` becomes a multiplication and an addition, which round twice.
// Pattern: @math.fma
// Kind: wrong-value
// Root: math.fma
// Ops: math.fma
// Options: --patterns math.expand_ops
func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
  %r = math.fma %a, %b, %c : f32
  return %r : f32
}
