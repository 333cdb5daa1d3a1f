// MLIR: 22.1.8
// Cause: The last vector is not masked to the loop's bound, so elements after it are written.
// Pattern: pass:affine-super-vectorize
// Kind: wrong-memory
// Root: affine.store
// Ops: affine.for affine.store
// Options: --patterns affine-super-vectorize
func.func @f(%m: memref<2xi32>, %x: i32) {
  affine.for %i = 0 to 1 {
    affine.store %x, %m[%i] : memref<2xi32>
  }
  return
}
