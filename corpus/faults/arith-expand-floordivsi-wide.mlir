// Pattern: FloorDivSIOpConverter
// Kind: wrong-value
// Options: --patterns arith.expand_ops
// Cause: The constant -1 is built from 64 bits with no sign extension, so it is 2^64 - 1 in a wider
//   type.
// Confirmed: -1 divided by 2 rounds down to -1.
func.func @f(%a: i128, %b: i128) -> i128 {
  %r = arith.floordivsi %a, %b : i128
  return %r : i128
}
