// Pattern: @math.acosh
// Kind: wrong-value
// Options: --patterns math.expand_ops
// Cause: `log(x + sqrt(x * x - 1))` overflows for large `x`, and gives an infinity for very
//   negative `x`, where NaN is due.
// Confirmed: mlir-runner
func.func @f(%x: f32) -> f32 {
  %r = math.acosh %x : f32
  return %r : f32
}
