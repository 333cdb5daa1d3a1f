// MLIR: 22.1.8
// Cause: The constant -1 is built from 64 bits with no sign extension, so it is 2^64 - 1 in a wider
//   type.
// Argument: -1 divided by 2 rounds down to -1.
// Pattern: FloorDivSIOpConverter
// Kind: wrong-value
// Root: arith.floordivsi
// Ops: arith.floordivsi
// Needs: i(6[5-9]|[7-9]\d|\d{3,})\b
// Options: --patterns arith.expand_ops
func.func @f(%a: i128, %b: i128) -> i128 {
  %r = arith.floordivsi %a, %b : i128
  return %r : i128
}
