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

// -----

// Pattern: StoreOpOfSubViewOpFolder@vector.maskedstore
// Kind: new-ub
// Root: vector.maskedstore
// Ops: memref.subview vector.maskedstore
// Options: --patterns 'memref.fold_memref_alias_ops/StoreOpOfSubViewOpFolder@vector.maskedstore' --once
func.func @f(%arg0: index, %arg1: vector<2xindex>, %arg2: memref<2x1xindex>, %arg3: vector<2xi1>) {
  %subview = memref.subview %arg2[0, 0] [2, 1] [1, 1] : memref<2x1xindex> to memref<2xindex, strided<[1]>>
  vector.maskedstore %subview[%arg0], %arg3, %arg1 : memref<2xindex, strided<[1]>>, vector<2xi1>, vector<2xindex>
  return
}
