// MLIR: 22.1.8
// Cause: The exponent is converted to a float, which can round an odd one to an even one.
// Pattern: @math.fpowi
// Kind: wrong-value
// Root: math.fpowi
// Ops: math.fpowi
// Options: --patterns math.expand_ops
func.func @f(%n: i32) -> f32 {
  %base = arith.constant -1.0 : f32
  %r = math.fpowi %base, %n : f32, i32
  return %r : f32
}
