// MLIR: 22.1.8
// Cause: `log(x + sqrt(x * x - 1))` overflows for large `x`, and gives an infinity for very
//   negative `x`, where NaN is due.
// Pattern: @math.acosh
// Kind: wrong-value
// Root: math.acosh
// Ops: math.acosh
// Options: --patterns math.expand_ops
func.func @f(%x: f32) -> f32 {
  %r = math.acosh %x : f32
  return %r : f32
}
