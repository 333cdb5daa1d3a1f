// MLIR: 22.1.8
// Cause: A cast in front of a view is dropped, although its source may be unranked.
// Argument: MLIR's verifier.
// Pattern: ViewOpMemrefCastFolder
// Kind: invalid-ir
// Root: memref.view
// Ops: memref.cast memref.view
// Needs: 'memref\.view' op operand
// Options: --patterns canonicalization.memref/ViewOpMemrefCastFolder --once
func.func @f(%arg0: index, %arg1: memref<*xi8>) {
  %cast = memref.cast %arg1 : memref<*xi8> to memref<1xi8>
  %view = memref.view %cast[%arg0][] : memref<1xi8> to memref<1xf32>
  return
}
