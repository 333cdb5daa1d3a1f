// MLIR: 22.1.8
// Cause: The batch is merged with the channels in the input, but not in the filter.
// Argument: MLIR's verifier.
// Pattern: ConvertDepthwiseConv2DNhwcHwc
// Kind: invalid-ir
// Root: linalg.depthwise_conv_2d_nhwc_hwc
// Ops: linalg.depthwise_conv_2d_nhwc_hwc
// Needs: 'linalg\.batch_matvec' op inferred input/output operand
// Options: --patterns linalg.conv2d_to_img2col/ConvertDepthwiseConv2DNhwcHwc --once
func.func @f(%arg0: tensor<2x1x1x1xf32>, %arg1: tensor<1x1x1xf32>) {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc ins(%arg0, %arg1 : tensor<2x1x1x1xf32>, tensor<1x1x1xf32>) outs(%arg0 : tensor<2x1x1x1xf32>) -> tensor<2x1x1x1xf32>
  return
}
