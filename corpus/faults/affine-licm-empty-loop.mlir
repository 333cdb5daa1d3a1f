// MLIR: 22.1.8
// Cause: A store is hoisted out of a loop that may not run.
// Upstream: https://github.com/llvm/llvm-project/pull/189165
// Pattern: pass:affine-loop-invariant-code-motion
// Kind: wrong-memory
// Ops: affine.for affine.store
// Options: --patterns affine-loop-invariant-code-motion
func.func @f(%m: memref<1xi32>, %n: index, %x: i32) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[0] : memref<1xi32>
  }
  return
}
