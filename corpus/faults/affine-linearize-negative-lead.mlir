// MLIR: 22.1.8
// Cause: The first index of a `disjoint` linearization is dropped if its bound is 1, although it
//   may be negative.
// Pattern: DropLinearizeUnitComponentsIfDisjointOrZero
// Kind: wrong-value
// Root: affine.linearize_index
// Ops: affine.linearize_index
// Needs: disjoint
// Options: --patterns canonicalization
func.func @f(%a: index, %b: index) -> index {
  %r = affine.linearize_index disjoint [%a, %b] by (1, 4) : index
  return %r : index
}
