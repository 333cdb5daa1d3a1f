// Pattern: DropLinearizeUnitComponentsIfDisjointOrZero
// Kind: wrong-value
// Options: --patterns canonicalization
// Cause: The first index of a `disjoint` linearization is dropped if its bound is 1, although it
//   may be negative.
// Confirmed: mlir-runner
func.func @f(%a: index, %b: index) -> index {
  %r = affine.linearize_index disjoint [%a, %b] by (1, 4) : index
  return %r : index
}
