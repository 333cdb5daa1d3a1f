// MLIR: 22.1.8
// Cause: `log(x + sqrt(x * x + 1))` overflows for large `x`, cancels for negative `x`, and loses
//   the sign of zero.
// Pattern: @math.asinh
// Kind: wrong-value
// Root: math.asinh
// Ops: math.asinh
// Options: --patterns math.expand_ops
func.func @f(%x: f32) -> f32 {
  %r = math.asinh %x : f32
  return %r : f32
}
