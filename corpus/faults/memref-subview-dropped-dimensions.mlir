// MLIR: 22.1.8
// Cause: The dropped dimensions of a subview are found by comparing strides, which fails if it
//   scales them, and the result is used anyway.
// Argument: `mlir-opt` crashes too.
// Pattern: SubviewFolder
// Kind: crash
// Root: memref.subview
// Ops: memref.subview
// Needs: memref\.subview
// Options: --patterns memref.expand_strided_metadata
func.func @f(%arg0: memref<?x?xi61, strided<[?, 1], offset: 2>>) -> memref<1xi61, strided<[2], offset: 2>> {
  %subview = memref.subview %arg0[0, 0] [1, 1] [1, 2] : memref<?x?xi61, strided<[?, 1], offset: 2>> to memref<1xi61, strided<[2], offset: 2>>
  return %subview : memref<1xi61, strided<[2], offset: 2>>
}

// -----

// Pattern: LoadOpOfSubViewOpFolder@memref.load
// Kind: crash
// Root: memref.load
// Ops: memref.subview memref.load
// Needs: memref\.subview
// Options: --patterns 'memref.fold_memref_alias_ops/LoadOpOfSubViewOpFolder@memref.load' --once
func.func @f(%arg0: memref<1x2xindex, strided<[1, 1]>>, %arg1: index) {
  %subview = memref.subview %arg0[0, 1] [1, 1] [1, 2] : memref<1x2xindex, strided<[1, 1]>> to memref<1xindex, strided<[2], offset: 1>>
  %0 = memref.load %subview[%arg1] : memref<1xindex, strided<[2], offset: 1>>
  return
}

// -----

// Pattern: StoreOpOfSubViewOpFolder@memref.store
// Kind: crash
// Root: memref.store
// Ops: memref.subview memref.store
// Needs: memref\.subview
// Options: --patterns 'memref.fold_memref_alias_ops/StoreOpOfSubViewOpFolder@memref.store' --once
func.func @f(%arg0: index, %arg1: memref<2x1xi32>, %arg2: i32) {
  %subview = memref.subview %arg1[1, 0] [1, 1] [2, 1] : memref<2x1xi32> to memref<1xi32, strided<[2], offset: 1>>
  memref.store %arg2, %subview[%arg0] : memref<1xi32, strided<[2], offset: 1>>
  return
}
