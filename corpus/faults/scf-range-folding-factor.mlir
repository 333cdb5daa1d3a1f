// MLIR: 22.1.8
// Cause: A factor of the counter is moved into the bounds and step, although it may be zero or
//   negative, or overflow.
// Argument: The step of `scf.for` must be positive.
// Upstream: https://github.com/llvm/llvm-project/pull/188995
// Pattern: pass:scf-for-loop-range-folding
// Kind: new-ub
// Ops: scf.for arith.muli
// Options: --patterns scf-for-loop-range-folding
func.func @f(%factor: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.for %i = %zero to %one step %one iter_args(%last = %one) -> index {
    %scaled = arith.muli %i, %factor : index
    scf.yield %scaled : index
  }
  return %r : index
}
