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
