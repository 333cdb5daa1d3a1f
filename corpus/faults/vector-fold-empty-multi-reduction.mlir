// MLIR: 22.1.8
// Cause: A reduction of rank 1 over no dimension folds to its source, and ignores the accumulator.
// Argument: At higher ranks MLIR combines the two.
// Upstream: https://github.com/llvm/llvm-project/pull/188983
// Pattern: fold:vector.multi_reduction
// Kind: wrong-value
// Root: vector.multi_reduction
// Ops: vector.multi_reduction
// Readings: empty-reduction
// Needs: \[\] :
// Options: --patterns canonicalization
func.func @f(%v: vector<2xi32>, %acc: vector<2xi32>) -> vector<2xi32> {
  %r = vector.multi_reduction <add>, %v, %acc [] : vector<2xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
