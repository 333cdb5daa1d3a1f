// MLIR: 22.1.8
// Cause: Only the input and the filter are checked for static sizes, not the output.
// Argument: MLIR's verifier.
// Pattern: ConvertConv2DNhwcFhwc
// Kind: invalid-ir
// Root: linalg.conv_2d_nhwc_fhwc
// Ops: linalg.conv_2d_nhwc_fhwc
// Needs: \?
// Options: --patterns linalg.conv2d_to_img2col/ConvertConv2DNhwcFhwc --once
func.func @f(%arg0: tensor<1x1x?x1xi8>, %arg1: tensor<1x1x1x1xi8>) {
  %0 = linalg.conv_2d_nhwc_fhwc ins(%arg1, %arg1 : tensor<1x1x1x1xi8>, tensor<1x1x1x1xi8>) outs(%arg0 : tensor<1x1x?x1xi8>) -> tensor<1x1x?x1xi8>
  return
}

// -----

// Pattern: ConvertConv2DNhwcHwcf
// Kind: invalid-ir
// Root: linalg.conv_2d_nhwc_hwcf
// Ops: linalg.conv_2d_nhwc_hwcf
// Needs: \?
// Options: --patterns linalg.conv2d_to_img2col
func.func @f(%arg0: tensor<1x?x?x?xf16>, %arg1: tensor<1x1x1x1xf16>) -> tensor<1x?x?x?xf16> {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%arg1, %arg1 : tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>) outs(%arg0 : tensor<1x?x?x?xf16>) -> tensor<1x?x?x?xf16>
  return %0 : tensor<1x?x?x?xf16>
}

// -----

// Pattern: ConvertConv2DNchwFchw
// Kind: invalid-ir
// Root: linalg.conv_2d_nchw_fchw
// Ops: linalg.conv_2d_nchw_fchw
// Needs: \?
// Options: --patterns linalg.conv2d_to_img2col/ConvertConv2DNchwFchw --once
func.func @f(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<?x1x1x1xf32>) {
  %0 = linalg.conv_2d_nchw_fchw ins(%arg0, %arg0 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) outs(%arg1 : tensor<?x1x1x1xf32>) -> tensor<?x1x1x1xf32>
  return
}

// -----

// Pattern: ConvertConv2DNchwFchw
// Kind: crash
// Root: linalg.conv_2d_nchw_fchw
// Ops: linalg.conv_2d_nchw_fchw
// Needs: \?
// Options: --patterns linalg.conv2d_to_img2col
func.func @f(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<?x1x?x2xi32>) -> tensor<?x1x?x2xi32> {
  %0 = linalg.conv_2d_nchw_fchw ins(%arg0, %arg0 : tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>) outs(%arg1 : tensor<?x1x?x2xi32>) -> tensor<?x1x?x2xi32>
  return %0 : tensor<?x1x?x2xi32>
}

// -----

// Pattern: ConvertConv2DNhwcHwcf
// Kind: crash
// Root: linalg.conv_2d_nhwc_hwcf
// Ops: linalg.conv_2d_nhwc_hwcf
// Needs: \?
// Options: --patterns linalg.conv2d_to_img2col/ConvertConv2DNhwcHwcf --once
func.func @f(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x2x?x1xf32>) {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%arg0, %arg0 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) outs(%arg1 : tensor<1x2x?x1xf32>) -> tensor<1x2x?x1xf32>
  return
}
