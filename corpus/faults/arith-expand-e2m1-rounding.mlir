// MLIR: 22.1.8
// Cause: The truncation to `f4E2M1FN` ignores the op's rounding mode, and rounds ties up.
// Argument: 0.625 rounded `upward` is 1, not 0.5.
// Pattern: F4E2M1TruncFOpConverter
// Kind: wrong-value
// Root: arith.truncf
// Ops: arith.truncf
// Needs: to_nearest|downward|upward|toward_zero
// Options: --patterns arith.expand_f4e2m1
func.func @f(%x: f32) -> f4E2M1FN {
  %r = arith.truncf %x upward : f32 to f4E2M1FN
  return %r : f4E2M1FN
}

// -----

// Pattern: F4E2M1TruncFOpConverter
// Kind: wrong-value
// Root: arith.truncf
// Ops: arith.truncf
// Options: --patterns arith.expand_f4e2m1/F4E2M1TruncFOpConverter --once
func.func @f(%arg0: bf16) -> f4E2M1FN {
  %0 = arith.truncf %arg0 : bf16 to f4E2M1FN
  return %0 : f4E2M1FN
}
