// MLIR: 22.1.8
// Cause: The unsigned pattern also removes a cast to a narrower integer and back.
// Pattern: IndexCastUIOfIndexCastUI
// Kind: wrong-value
// Root: arith.index_castui
// Ops: arith.index_castui arith.index_castui
// Options: --patterns canonicalization
func.func @f(%x: index) -> index {
  %narrow = arith.index_castui %x : index to i8
  %r = arith.index_castui %narrow : i8 to index
  return %r : index
}
