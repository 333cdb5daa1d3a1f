// MLIR: 22.1.8
// Cause: A loop that yields its counter, or one carried value in place of another, gets stale
//   values in the unrolled copies.
// Pattern: pass:affine-loop-unroll
// Kind: wrong-value
// Root: affine.for
// Ops: affine.for arith.addi
// Options: --patterns affine-loop-unroll
func.func @f(%start: index) -> index {
  %r = affine.for %i = 0 to 2 iter_args(%last = %start) -> index {
    %unused = arith.addi %i, %last : index
    affine.yield %i : index
  }
  return %r : index
}
