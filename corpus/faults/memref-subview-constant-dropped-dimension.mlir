// MLIR: 22.1.8
// Cause: A rank-reducing subview is rebuilt without another unit dimension than the one that it
//   dropped.
// Argument: The cast back to the old type fails, or does not verify.
// Pattern: OpWithOffsetSizesAndStridesConstantArgumentFolder@memref.subview
// Kind: invalid-ir
// Root: memref.subview
// Ops: memref.subview
// Needs: 'memref\.cast' op operand type
// Options: --patterns canonicalization
func.func @f(%arg0: index, %arg1: memref<1x1x?x1xi1, strided<[?, ?, ?, 1], offset: ?>>) -> memref<1x?x?xi1, strided<[?, ?, 1], offset: ?>> {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg1[0, %arg0, 0, 0] [1, %c0, 1, %arg0] [1, 1, %arg0, 1] : memref<1x1x?x1xi1, strided<[?, ?, ?, 1], offset: ?>> to memref<1x?x?xi1, strided<[?, ?, 1], offset: ?>>
  return %subview : memref<1x?x?xi1, strided<[?, ?, 1], offset: ?>>
}

// -----

// Pattern: SubViewOpMemRefCastFolder
// Kind: invalid-ir
// Root: memref.subview
// Ops: memref.cast memref.subview
// Needs: 'memref\.cast' op operand type
// Options: --patterns canonicalization
func.func @f(%arg0: index, %arg1: memref<1x1x1x1xi1, strided<[?, ?, ?, 2], offset: ?>>) -> memref<1x2x?xi1, strided<[?, ?, 2], offset: ?>> {
  %cast = memref.cast %arg1 : memref<1x1x1x1xi1, strided<[?, ?, ?, 2], offset: ?>> to memref<1x1x1x1xi1, strided<[?, ?, ?, 2], offset: ?>>
  %subview = memref.subview %cast[0, 0, 0, 0] [1, 2, 1, %arg0] [1, %arg0, %arg0, 1] : memref<1x1x1x1xi1, strided<[?, ?, ?, 2], offset: ?>> to memref<1x2x?xi1, strided<[?, ?, 2], offset: ?>>
  return %subview : memref<1x2x?xi1, strided<[?, ?, 2], offset: ?>>
}

// -----

// Pattern: OpWithOffsetSizesAndStridesConstantArgumentFolder@memref.subview
// Kind: new-poison
// Root: memref.subview
// Ops: memref.subview
// Options: --patterns canonicalization
func.func @f(%arg0: index, %arg1: memref<?x?x?x?x1xi8>) -> memref<1x?x1x1xi8, strided<[?, ?, 1, 1], offset: ?>> {
  %c0 = arith.constant 0 : index
  %subview = memref.subview %arg1[%arg0, %arg0, %arg0, %arg0, %c0] [1, %arg0, 1, 1, 1] [1, 1, 1, 1, 1] : memref<?x?x?x?x1xi8> to memref<1x?x1x1xi8, strided<[?, ?, 1, 1], offset: ?>>
  return %subview : memref<1x?x1x1xi8, strided<[?, ?, 1, 1], offset: ?>>
}
