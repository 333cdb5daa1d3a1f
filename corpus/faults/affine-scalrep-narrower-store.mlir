// MLIR: 22.1.8
// Cause: A vector store is dropped as overwritten by a narrower one at the same address.
// Pattern: pass:affine-scalrep
// Kind: wrong-memory
// Root: affine.vector_store
// Ops: affine.vector_store affine.vector_store
// Options: --patterns affine-scalrep
func.func @f(%m: memref<2xi32>, %wide: vector<2xi32>, %narrow: vector<1xi32>) {
  affine.vector_store %wide, %m[0] : memref<2xi32>, vector<2xi32>
  affine.vector_store %narrow, %m[0] : memref<2xi32>, vector<1xi32>
  return
}
