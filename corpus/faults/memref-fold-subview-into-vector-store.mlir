// MLIR: 22.1.8
// Cause: A vector access is moved to the source of a rank-reducing subview, where it runs along a
//   dimension that was dropped.
// Argument: The vector's rows ran along the first dimension of the source, and now run along the
//   second.
// Pattern: StoreOpOfSubViewOpFolder@vector.store
// Kind: wrong-memory
// Root: vector.store
// Ops: memref.subview vector.store
// Options: --patterns memref.fold_memref_alias_ops
func.func @f(%v: vector<2x2xi32>, %m: memref<2x2x2xi32>) {
  %zero = arith.constant 0 : index
  %view = memref.subview %m[0, 0, 0] [2, 1, 2] [1, 1, 1] : memref<2x2x2xi32> to memref<2x2xi32, strided<[4, 1]>>
  vector.store %v, %view[%zero, %zero] : memref<2x2xi32, strided<[4, 1]>>, vector<2x2xi32>
  return
}
