// MLIR: 22.1.8
// Cause: The input's dimension is dropped because the window and the output have size 1, although
//   its own size is another.
// Argument: MLIR's verifier.
// Pattern: DownscaleSizeOneWindowed2DConvolution@linalg.pooling_nchw_max
// Kind: invalid-ir
// Root: linalg.pooling_nchw_max
// Ops: linalg.pooling_nchw_max
// Needs: expected type to be
// Options: --patterns linalg.decompose_convolution
func.func @f(%arg0: tensor<1x?x?x1xf32>, %arg1: tensor<1x1xf32>, %arg2: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %0 = linalg.pooling_nchw_max ins(%arg0, %arg1 : tensor<1x?x?x1xf32>, tensor<1x1xf32>) outs(%arg2 : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

// -----

// Pattern: DownscaleDepthwiseConv2DNhwcHwcOp
// Kind: invalid-ir
// Root: linalg.depthwise_conv_2d_nhwc_hwc
// Ops: linalg.depthwise_conv_2d_nhwc_hwc
// Needs: expected type to be
// Options: --patterns linalg.decompose_convolution
func.func @f(%arg0: tensor<?x2x?x1xf16>, %arg1: tensor<1x1x1xf16>, %arg2: tensor<1x1x1x1xf16>) -> tensor<1x1x1x1xf16> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc ins(%arg0, %arg1 : tensor<?x2x?x1xf16>, tensor<1x1x1xf16>) outs(%arg2 : tensor<1x1x1x1xf16>) -> tensor<1x1x1x1xf16>
  return %0 : tensor<1x1x1x1xf16>
}

// -----

// Pattern: DownscaleSizeOneWindowed2DConvolution@linalg.conv_2d_nchw_fchw
// Kind: invalid-ir
// Root: linalg.conv_2d_nchw_fchw
// Ops: linalg.conv_2d_nchw_fchw
// Needs: expected type to be
// Options: --patterns 'linalg.decompose_convolution/DownscaleSizeOneWindowed2DConvolution@linalg.conv_2d_nchw_fchw' --once
func.func @f(%arg0: tensor<1x?x?x1xf16>, %arg1: tensor<1x1x1x1xf16>, %arg2: tensor<?x?x1x?xf16>) {
  %0 = linalg.conv_2d_nchw_fchw ins(%arg2, %arg0 : tensor<?x?x1x?xf16>, tensor<1x?x?x1xf16>) outs(%arg1 : tensor<1x1x1x1xf16>) -> tensor<1x1x1x1xf16>
  return
}

// -----

// Pattern: DownscaleSizeOneWindowed2DConvolution@linalg.pooling_nchw_sum
// Kind: invalid-ir
// Root: linalg.pooling_nchw_sum
// Ops: linalg.pooling_nchw_sum
// Needs: expected type to be
// Options: --patterns linalg.decompose_convolution
func.func @f(%arg0: tensor<?x1x1x?xf6E3M2FN>, %arg1: tensor<2x1xf6E3M2FN>, %arg2: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
  %0 = linalg.pooling_nchw_sum ins(%arg0, %arg1 : tensor<?x1x1x?xf6E3M2FN>, tensor<2x1xf6E3M2FN>) outs(%arg2 : tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

// -----

// Pattern: DownscaleSizeOneWindowed2DConvolution@linalg.pooling_nhwc_min
// Kind: invalid-ir
// Root: linalg.pooling_nhwc_min
// Ops: linalg.pooling_nhwc_min
// Needs: expected type to be
// Options: --patterns 'linalg.decompose_convolution/DownscaleSizeOneWindowed2DConvolution@linalg.pooling_nhwc_min' --once
func.func @f(%arg0: tensor<1x1xi8>, %arg1: tensor<1x?x?x1xi8>, %arg2: tensor<1x1x1x1xi8>) {
  %0 = linalg.pooling_nhwc_min ins(%arg1, %arg0 : tensor<1x?x?x1xi8>, tensor<1x1xi8>) outs(%arg2 : tensor<1x1x1x1xi8>) -> tensor<1x1x1x1xi8>
  return
}
