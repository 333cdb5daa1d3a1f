// Pattern: pass:affine-scalrep
// Kind: wrong-memory
// Options: --patterns affine-scalrep
// Cause: A vector store is dropped as overwritten by a narrower one at the same address.
// Confirmed: mlir-runner
func.func @f(%m: memref<2xi32>, %wide: vector<2xi32>, %narrow: vector<1xi32>) {
  affine.vector_store %wide, %m[0] : memref<2xi32>, vector<2xi32>
  affine.vector_store %narrow, %m[0] : memref<2xi32>, vector<1xi32>
  return
}
