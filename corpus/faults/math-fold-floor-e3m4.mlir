// MLIR: 22.1.8
// Cause: Rounding an `f8E3M4` or `f6E2M3FN` constant to an integer overflows inside the folder.
// Pattern: fold:math.floor
// Kind: wrong-value
// Root: math.floor
// Ops: math.floor
// Needs: f8E3M4
// Options: --patterns canonicalization
func.func @f() -> f8E3M4 {
  %two = arith.constant 2.0 : f8E3M4
  %r = math.floor %two : f8E3M4
  return %r : f8E3M4
}

// -----

// Pattern: fold:math.ceil
// Kind: wrong-value
// Root: math.ceil
// Ops: math.ceil
// Needs: f6E2M3FN|f8E3M4
// Options: --patterns canonicalization
func.func @f() -> f6E2M3FN {
  %cst = arith.constant 1.000000e+00 : f6E2M3FN
  %0 = math.ceil %cst : f6E2M3FN
  return %0 : f6E2M3FN
}
