// MLIR: 22.1.8
// Cause: A cast to a narrower integer and back is removed, although it truncates.
// Upstream: https://github.com/llvm/llvm-project/issues/90296
// Pattern: IndexCastOfIndexCast
// Kind: wrong-value
// Root: arith.index_cast
// Ops: arith.index_cast arith.index_cast
// Options: --patterns canonicalization
func.func @f(%x: index) -> index {
  %narrow = arith.index_cast %x : index to i8
  %r = arith.index_cast %narrow : i8 to index
  return %r : index
}
