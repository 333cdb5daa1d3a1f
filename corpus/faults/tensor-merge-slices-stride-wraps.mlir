// MLIR: 22.1.8
// Cause: The strides of two slices are multiplied, which can overflow where a size of 1 made the
//   stride irrelevant.
// Argument: The product does not fit in `index`.
// Pattern: MergeConsecutiveExtractSlice
// Kind: new-poison
// Root: tensor.extract_slice
// Ops: tensor.extract_slice tensor.extract_slice
// Readings: affine-unbounded
// Options: --patterns fold_tensor_subsets
func.func @f(%arg0: index, %arg1: tensor<1xi8>) -> tensor<1xi8> {
  %extracted_slice = tensor.extract_slice %arg1[0] [1] [%arg0] : tensor<1xi8> to tensor<1xi8>
  %extracted_slice_0 = tensor.extract_slice %extracted_slice[0] [1] [2] : tensor<1xi8> to tensor<1xi8>
  return %extracted_slice_0 : tensor<1xi8>
}
