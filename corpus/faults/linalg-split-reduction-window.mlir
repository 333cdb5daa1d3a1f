// Pattern: LinalgSplitReduction
// Kind: new-poison
// Options: --patterns linalg.split_reduction
// Cause: An index that is a sum, as in a convolution, is taken for a single dimension.
// Confirmed: The input's map `i + k` becomes one loop, so the window no longer slides.
func.func @f(%input: tensor<?xi32>, %filter: tensor<4xi32>, %acc: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.conv_1d ins(%input, %filter : tensor<?xi32>, tensor<4xi32>) outs(%acc : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
