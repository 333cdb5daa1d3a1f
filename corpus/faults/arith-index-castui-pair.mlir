// Pattern: IndexCastUIOfIndexCastUI
// Kind: wrong-value
// Options: --patterns canonicalization
// Cause: The unsigned pattern also removes a cast to a narrower integer and back.
// Confirmed: mlir-runner
func.func @f(%x: index) -> index {
  %narrow = arith.index_castui %x : index to i8
  %r = arith.index_castui %narrow : i8 to index
  return %r : index
}
