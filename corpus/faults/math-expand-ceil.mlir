// MLIR: 22.1.8
// Cause: The expansion goes through `i64`, which cannot hold NaN or large values, and ends by
//   adding +0, which loses -0.
// Argument: `fptosi` of a value out of range is poison, and IEEE-754 gives `ceil(-0.5) = -0`.
// Upstream: https://github.com/llvm/llvm-project/issues/218111
// Pattern: @math.ceil
// Kind: new-poison
// Root: math.ceil
// Ops: math.ceil
// Options: --patterns math.expand_ops
func.func @f(%x: f32) -> f32 {
  %r = math.ceil %x : f32
  return %r : f32
}

// -----

// Pattern: @math.ceil
// Kind: wrong-value
// Root: math.ceil
// Ops: math.ceil
// Options: --patterns math.expand_ops/@math.ceil --once
func.func @f() -> f32 {
  %x = arith.constant -0.5 : f32
  %r = math.ceil %x : f32
  return %r : f32
}
