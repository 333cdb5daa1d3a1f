// MLIR: 22.1.8
// Cause: Delinearizing a `disjoint` linearization gives back its first index as a remainder,
//   although that index may be negative.
// Pattern: CancelDelinearizeOfLinearizeDisjointExactTail
// Kind: wrong-value
// Root: affine.delinearize_index
// Ops: affine.linearize_index affine.delinearize_index
// Needs: disjoint
// Options: --patterns canonicalization
func.func @f(%i: index) -> (index, index) {
  %linear = affine.linearize_index disjoint [%i] by (4) : index
  %r:2 = affine.delinearize_index %linear into (4) : index, index
  return %r#0, %r#1 : index, index
}
