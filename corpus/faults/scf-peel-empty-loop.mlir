// MLIR: 22.1.8
// Cause: If the lower bound is above the upper, the split point lies below both, and the peeled
//   iteration runs.
// Pattern: ForLoopPeelingPattern
// Kind: wrong-value
// Root: scf.for
// Ops: scf.for arith.addi
// Options: --patterns scf-for-loop-peeling
func.func @f(%low: index, %x: i32) -> i32 {
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %r = scf.for %i = %low to %three step %two iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
