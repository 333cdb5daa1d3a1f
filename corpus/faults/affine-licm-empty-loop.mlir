// Pattern: pass:affine-loop-invariant-code-motion
// Kind: wrong-memory
// Options: --patterns affine-loop-invariant-code-motion
// Cause: A store is hoisted out of a loop that may not run.
// Confirmed: mlir-runner
// Upstream: https://github.com/llvm/llvm-project/pull/189165
func.func @f(%m: memref<1xi32>, %n: index, %x: i32) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[0] : memref<1xi32>
  }
  return
}
