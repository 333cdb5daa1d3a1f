// MLIR: 22.1.8
// Cause: The exponent is converted to a float, which can round an odd one to an even one. For a
//   negative constant, +0 is compared equal to -0, and gives the wrong infinity.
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

// -----

// Pattern: @math.fpowi
// Kind: wrong-value
// Root: math.fpowi
// Ops: math.fpowi
// Options: --patterns math.expand_ops
func.func @f(%arg0: f32) -> f32 {
  %c-1_i8 = arith.constant -1 : i8
  %0 = math.fpowi %arg0, %c-1_i8 : f32, i8
  return %0 : f32
}
