// MLIR: 22.1.8
// Cause: Constants that are folded into a map wrap around.
// Argument: The exact result fits in `index`.
// Pattern: SimplifyAffineOp@affine.apply
// Kind: wrong-value
// Root: affine.apply
// Ops: affine.apply
// Readings: affine-unbounded, index-64
// Options: --patterns canonicalization
func.func @f(%x: index) -> index {
  %least = arith.constant -9223372036854775808 : index
  %r = affine.apply affine_map<(d0, d1)[s0] -> ((d0 + d1 - s0) ceildiv 8)>(%least, %least)[%x]
  return %r : index
}
