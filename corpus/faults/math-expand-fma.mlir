// Pattern: @math.fma
// Kind: wrong-value
// Options: --patterns math.expand_ops
// Cause: `fma` becomes a multiplication and an addition, which round twice.
// Confirmed: mlir-runner
func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
  %r = math.fma %a, %b, %c : f32
  return %r : f32
}
