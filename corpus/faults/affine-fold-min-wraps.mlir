// MLIR: 22.1.8
// Cause: The constant results of a `min` or `max` map are folded in 64 bits, and wrap around.
// Argument: The wrapped result wins the comparison.
// Pattern: fold:affine.min
// Kind: wrong-value
// Root: affine.min
// Ops: affine.min
// Readings: affine-unbounded
// Options: --patterns canonicalization.index
func.func @f(%arg0: index) -> index {
  %c0 = arith.constant 0 : index
  %c4611686018427387904 = arith.constant 4611686018427387904 : index
  %0 = affine.min affine_map<(d0, d1, d2)[s0, s1] -> (d0 floordiv s0, d1, (d2 + s1) * 2)>(%arg0, %arg0, %c0)[%arg0, %c4611686018427387904]
  return %0 : index
}

// -----

// Pattern: fold:affine.max
// Kind: wrong-value
// Root: affine.max
// Ops: affine.max
// Readings: affine-unbounded
// Options: --patterns canonicalization.index
func.func @f() -> index {
  %c-4611686018427387904 = arith.constant -4611686018427387904 : index
  %0 = affine.max affine_map<(d0)[s0, s1] -> (s0, s0, d0 * 2 + s1)>(%c-4611686018427387904)[%c-4611686018427387904, %c-4611686018427387904]
  return %0 : index
}
