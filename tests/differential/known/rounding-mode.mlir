// The op names its rounding mode, and the emulation of the small floats ignores it.
func.func @f() -> f8E5M2 {
  %x = arith.constant 1.01 : f32
  %up = arith.truncf %x upward : f32 to f8E5M2
  return %up : f8E5M2
}
