// MLIR: 22.1.8
// Cause: An operand for a static size is not skipped, so the later sizes shift.
// Argument: A dynamic size gets the static one's operand.
// Pattern: ConvertToStaticExpandShape
// Kind: new-poison
// Root: tensor.expand_shape
// Ops: tensor.cast tensor.expand_shape
// Readings: static-size-operand
// Options: --patterns canonicalization
func.func @f(%arg0: tensor<2xi32>, %arg1: index, %arg2: index) -> tensor<1x?xi32> {
  %cast = tensor.cast %arg0 : tensor<2xi32> to tensor<?xi32>
  %expanded = tensor.expand_shape %cast [[0, 1]] output_shape [%arg1, %arg2] : tensor<?xi32> into tensor<1x?xi32>
  return %expanded : tensor<1x?xi32>
}
