// MLIR: 22.1.8
// Cause: `minimumf` and `maximumf` become a comparison, to which -0 and +0 are equal.
// Pattern: MaximumMinimumFOpConverter@arith.minimumf
// Kind: wrong-value
// Root: arith.minimumf
// Ops: arith.minimumf
// Needs: was -?0(\.0)? and
// Options: --patterns arith.expand_ops
func.func @f(%a: f32, %b: f32) -> f32 {
  %r = arith.minimumf %a, %b : f32
  return %r : f32
}

// -----

// Pattern: MaximumMinimumFOpConverter@arith.maximumf
// Kind: wrong-value
// Root: arith.maximumf
// Ops: arith.maximumf
// Needs: was -?0 and
// Options: --patterns 'arith.expand_ops/MaximumMinimumFOpConverter@arith.maximumf' --once
func.func @f(%arg0: f32) -> f32 {
  %cst = arith.constant 0.000000e+00 : f32
  %0 = arith.maximumf %cst, %arg0 : f32
  return %0 : f32
}
