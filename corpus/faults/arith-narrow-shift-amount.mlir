// MLIR: 22.1.8
// Cause: A shift is narrowed because its operands fit, although the amount may exceed the narrow
//   width.
// Argument: A shift by the width or more is poison.
// Upstream: https://github.com/llvm/llvm-project/issues/218191
// Pattern: NarrowElementwise
// Kind: new-poison
// Root: arith.shrui
// Ops: arith.andi arith.shrui
// Options: --patterns arith-int-range-narrowing
func.func @f(%arg0: i32) -> i32 {
  %c8_i32 = arith.constant 8 : i32
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.andi %arg0, %c8_i32 : i32
  %1 = arith.shrui %c0_i32, %0 : i32
  return %1 : i32
}
