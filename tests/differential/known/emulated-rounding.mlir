// fptosi and fptoui round towards zero. The emulation of the small floats rounds to the nearest.
func.func @f() -> i8 {
  %x = arith.constant 1.5 : f8E5M2
  %whole = arith.fptosi %x : f8E5M2 to i8
  return %whole : i8
}
