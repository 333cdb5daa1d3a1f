// MLIR: 22.1.8
// Cause: A group of an expansion is assumed to have at most one dynamic size.
// Argument: `mlir-opt` crashes too.
// Pattern: ReshapeFolder@memref.expand_shape
// Kind: crash
// Root: memref.expand_shape
// Ops: memref.expand_shape
// Needs: \?x.*\?x
// Options: --patterns memref.expand_strided_metadata
func.func @f(%arg0: index, %arg1: memref<?xi32>) -> memref<?x?xi32> {
  %expand_shape = memref.expand_shape %arg1 [[0, 1]] output_shape [%arg0, %arg0] : memref<?xi32> into memref<?x?xi32>
  return %expand_shape : memref<?x?xi32>
}
