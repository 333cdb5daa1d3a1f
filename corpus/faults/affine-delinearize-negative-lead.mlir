// Pattern: CancelDelinearizeOfLinearizeDisjointExactTail
// Kind: wrong-value
// Options: --patterns canonicalization
// Cause: Delinearizing a `disjoint` linearization gives back its first index as a remainder,
//   although that index may be negative.
// Confirmed: mlir-runner
func.func @f(%i: index) -> (index, index) {
  %linear = affine.linearize_index disjoint [%i] by (4) : index
  %r:2 = affine.delinearize_index %linear into (4) : index, index
  return %r#0, %r#1 : index, index
}
