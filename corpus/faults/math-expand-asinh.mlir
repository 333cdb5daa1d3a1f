// Pattern: @math.asinh
// Kind: wrong-value
// Options: --patterns math.expand_ops
// Cause: `log(x + sqrt(x * x + 1))` overflows for large `x`, cancels for negative `x`, and loses
//   the sign of zero.
// Confirmed: mlir-runner
func.func @f(%x: f32) -> f32 {
  %r = math.asinh %x : f32
  return %r : f32
}
