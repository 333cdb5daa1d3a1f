// Only a divisor of zero and MIN / -1 are undefined. The lowering negates the dividend on the way,
// which overflows at the ends of the range.
func.func @f() -> index {
  %least = arith.constant -9223372036854775808 : index
  %four = arith.constant 4 : index
  %quotient = index.ceildivs %least, %four
  return %quotient : index
}
