// MLIR: 22.1.8
// Cause: The flat allocation is given no operand for its dynamic size.
// Argument: MLIR's verifier.
// Pattern: MemRefRewritePattern@memref.alloc
// Kind: invalid-ir
// Root: memref.alloc
// Ops: memref.alloc
// Needs: 'memref\.alloc' op incorrect number of dynamic sizes, has
// Options: --patterns memref.flatten
func.func @f(%arg0: index) -> memref<?x?xi8> {
  %alloc = memref.alloc(%arg0, %arg0) : memref<?x?xi8>
  return %alloc : memref<?x?xi8>
}

// -----

// Pattern: MemRefRewritePattern@memref.alloca
// Kind: invalid-ir
// Root: memref.alloca
// Ops: memref.alloca
// Needs: 'memref\.alloca' op incorrect number of dynamic sizes, has
// Options: --patterns memref.flatten
func.func @f(%arg0: index) -> memref<1x?xf32> {
  %alloca = memref.alloca(%arg0) : memref<1x?xf32>
  return %alloca : memref<1x?xf32>
}
