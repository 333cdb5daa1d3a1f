// MLIR: 22.1.8
// Cause: `a - b` compared with 0 becomes `a` compared with `b`, although the subtraction may wrap.
// Upstream: https://github.com/llvm/llvm-project/issues/216042
// Pattern: @index.cmp
// Kind: wrong-value
// Root: index.cmp
// Ops: index.sub index.cmp
// Options: --patterns canonicalization
func.func @f(%arg0: index, %arg1: index) -> i1 {
  %idx0 = index.constant 0
  %0 = index.sub %arg0, %arg1
  %1 = index.cmp ugt(%0, %idx0)
  return %1 : i1
}
