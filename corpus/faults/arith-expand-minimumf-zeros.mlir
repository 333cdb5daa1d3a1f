// Pattern: MaximumMinimumFOpConverter@arith.minimumf
// Kind: wrong-value
// Options: --patterns arith.expand_ops
// Cause: `minimumf` and `maximumf` become a comparison, to which -0 and +0 are equal.
// Confirmed: mlir-runner
func.func @f(%a: f32, %b: f32) -> f32 {
  %r = arith.minimumf %a, %b : f32
  return %r : f32
}
