// MLIR: 22.1.8
// Cause: The expansion assumes the IEEE exponent bias, which the `FNUZ` types do not have.
// Pattern: @math.roundeven
// Kind: wrong-value
// Root: math.roundeven
// Ops: math.roundeven
// Needs: FNUZ
// Options: --patterns math.expand_ops
func.func @f(%x: f8E5M2FNUZ) -> f8E5M2FNUZ {
  %r = math.roundeven %x : f8E5M2FNUZ
  return %r : f8E5M2FNUZ
}
