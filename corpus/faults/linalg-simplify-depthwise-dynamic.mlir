// MLIR: 22.1.8
// Cause: The result is expanded with no output shape, which cannot be inferred for two dynamic
//   sizes in a group.
// Argument: MLIR's verifier.
// Pattern: SimplifyDepthwiseConvOp
// Kind: invalid-ir
// Root: linalg.depthwise_conv_2d_nhwc_hwcm
// Ops: linalg.depthwise_conv_2d_nhwc_hwcm
// Needs: \?
// Options: --patterns linalg.simplify_depthwise_conv
func.func @f(%arg0: tensor<1x1x1x?x?xi4>, %arg1: tensor<1x1x1x1xi4>) -> tensor<1x1x1x?x?xi4> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm ins(%arg1, %arg1 : tensor<1x1x1x1xi4>, tensor<1x1x1x1xi4>) outs(%arg0 : tensor<1x1x1x?x?xi4>) -> tensor<1x1x1x?x?xi4>
  return %0 : tensor<1x1x1x?x?xi4>
}

// -----

// Pattern: SimplifyDepthwiseConvQOp
// Kind: crash
// Root: linalg.depthwise_conv_2d_nhwc_hwcm_q
// Ops: linalg.depthwise_conv_2d_nhwc_hwcm_q
// Needs: \?
// Options: --patterns linalg.simplify_depthwise_conv/SimplifyDepthwiseConvQOp --once
func.func @f(%arg0: tensor<?x1x?x1xi2>, %arg1: tensor<?x?x1x1xi2>, %arg2: tensor<?x1x1x1x?xi2>, %arg3: i2) {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q ins(%arg0, %arg1, %arg3, %arg3 : tensor<?x1x?x1xi2>, tensor<?x?x1x1xi2>, i2, i2) outs(%arg2 : tensor<?x1x1x1x?xi2>) -> tensor<?x1x1x1x?xi2>
  return
}
