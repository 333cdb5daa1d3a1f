// Pattern: IndexCastOfIndexCast
// Kind: wrong-value
// Options: --patterns canonicalization
// Cause: A cast to a narrower integer and back is removed, although it truncates.
// Confirmed: mlir-runner
// Upstream: https://github.com/llvm/llvm-project/issues/90296
func.func @f(%x: index) -> index {
  %narrow = arith.index_cast %x : index to i8
  %r = arith.index_cast %narrow : i8 to index
  return %r : index
}
