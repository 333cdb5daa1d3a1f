// MLIR: 22.1.8
// Cause: Two truncations merge and keep the second one's `nuw`, which then also covers the bits
//   that the first dropped.
// Argument: 256 truncates to 0 in `i8`, which fits `i4`; the merged op is poison.
// Pattern: fold:arith.trunci
// Kind: new-poison
// Root: arith.trunci
// Ops: arith.trunci arith.trunci
// Needs: overflow<
// Options: --patterns canonicalization
func.func @f(%x: i16) -> i4 {
  %byte = arith.trunci %x : i16 to i8
  %r = arith.trunci %byte overflow<nuw> : i8 to i4
  return %r : i4
}
