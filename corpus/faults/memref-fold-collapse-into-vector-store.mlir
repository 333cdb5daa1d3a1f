// MLIR: 22.1.8
// Cause: A vector access is moved to the source of a `collapse_shape`, where it runs
//   along other dimensions.
// Argument: The two rows of the vector now run along a dimension of size 1.
// Pattern: StoreOpOfCollapseShapeOpFolder@vector.store
// Kind: new-ub
// Root: vector.store
// Ops: memref.collapse_shape vector.store
// Options: --patterns memref.fold_memref_alias_ops
func.func @f(%v: vector<2x2xi32>, %m: memref<2x1x2xi32>) {
  %zero = arith.constant 0 : index
  %flat = memref.collapse_shape %m [[0, 1], [2]] : memref<2x1x2xi32> into memref<2x2xi32>
  vector.store %v, %flat[%zero, %zero] : memref<2x2xi32>, vector<2x2xi32>
  return
}

// -----

// Pattern: StoreOpOfCollapseShapeOpFolder@vector.maskedstore
// Kind: new-ub
// Root: vector.maskedstore
// Ops: memref.collapse_shape vector.maskedstore
// Options: --patterns 'memref.fold_memref_alias_ops/StoreOpOfCollapseShapeOpFolder@vector.maskedstore' --once
func.func @f(%arg0: index, %arg1: vector<2xi16>, %arg2: memref<2x1xi16>, %arg3: vector<2xi1>) {
  %collapse_shape = memref.collapse_shape %arg2 [[0, 1]] : memref<2x1xi16> into memref<2xi16>
  vector.maskedstore %collapse_shape[%arg0], %arg3, %arg1 : memref<2xi16>, vector<2xi1>, vector<2xi16>
  return
}
