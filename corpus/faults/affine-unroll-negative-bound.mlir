// MLIR: 22.1.8
// Cause: For a negative upper bound, the clean-up loop starts below that bound and runs.
// Pattern: pass:affine-loop-unroll
// Kind: wrong-value
// Ops: affine.for arith.addi
// Options: --patterns affine-loop-unroll
func.func @f(%n: index, %x: i32) -> i32 {
  %r = affine.for %i = 0 to %n iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %r : i32
}
