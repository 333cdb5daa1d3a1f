// No fault of either side: the accuracy of math ops is not specified. In a format with one or two
// bits of significand, rounding 1 / sqrt(x) twice is off by more than any tolerance that is of use.
func.func @f() -> f4E2M1FN {
  %x = arith.constant 2.0 : f4E2M1FN
  %0 = math.rsqrt %x : f4E2M1FN
  %1 = math.rsqrt %0 : f4E2M1FN
  %2 = math.sinh %1 : f4E2M1FN
  return %2 : f4E2M1FN
}
