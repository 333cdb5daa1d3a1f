// MLIR: 22.1.8
// Cause: The NaN of `f8E8M0FNU` has no mantissa bits, so its constant extends to an infinity.
// Argument: The format has no infinity, and an extension keeps NaN.
// Pattern: fold:arith.extf
// Kind: wrong-value
// Root: arith.extf
// Ops: arith.extf
// Needs: f8E8M0FNU
// Options: --patterns canonicalization.arith
func.func @f() -> vector<1x1x3xbf16> {
  %cst = arith.constant dense<[[[1.000000e+00, 1.000000e+00, 0xFF]]]> : vector<1x1x3xf8E8M0FNU>
  %0 = arith.extf %cst : vector<1x1x3xf8E8M0FNU> to vector<1x1x3xbf16>
  return %0 : vector<1x1x3xbf16>
}
