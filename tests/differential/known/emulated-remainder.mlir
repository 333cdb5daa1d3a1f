// The result of remf has the sign of the dividend. The emulation of the small floats computes
// IEEE's remainder, which rounds the quotient to the nearest.
func.func @f() -> f8E5M2 {
  %five = arith.constant 5.0 : f8E5M2
  %three = arith.constant 3.0 : f8E5M2
  %rest = arith.remf %five, %three : f8E5M2
  return %rest : f8E5M2
}
