// MLIR: 22.1.8
// Cause: A slice of an expanded tensor of rank 0 becomes an expansion to the slice's size, which
//   may be 0.
// Argument: One element cannot be expanded to none.
// Pattern: BubbleUpExtractSliceThroughExpandShape
// Kind: new-poison
// Root: tensor.extract_slice
// Ops: tensor.expand_shape tensor.extract_slice
// Options: --patterns tensor.bubble_up_extract_slice
func.func @f(%t: tensor<i32>, %n: index) -> tensor<?xi32> {
  %expanded = tensor.expand_shape %t [] output_shape [1] : tensor<i32> into tensor<1xi32>
  %r = tensor.extract_slice %expanded[0] [%n] [1] : tensor<1xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
