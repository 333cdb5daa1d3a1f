// Pattern: @math.roundeven
// Kind: wrong-value
// Options: --patterns math.expand_ops
// Cause: The expansion assumes the IEEE exponent bias, which the `FNUZ` types do not have.
// Confirmed: mlir-runner
func.func @f(%x: f8E5M2FNUZ) -> f8E5M2FNUZ {
  %r = math.roundeven %x : f8E5M2FNUZ
  return %r : f8E5M2FNUZ
}
