// MLIR: 22.1.8
// Cause: A collapse to rank 0 has no groups to check for padding, so it is moved above any pad.
// Argument: The source has no element, and cannot be collapsed to one.
// Pattern: FoldReshapeWithProducerPadOpByCollapsing
// Kind: new-poison
// Root: tensor.collapse_shape
// Ops: tensor.pad tensor.collapse_shape
// Needs: collapse_shape \S+ \[\]
// Options: --patterns bubble_collapse/FoldReshapeWithProducerPadOpByCollapsing --once
func.func @f(%arg0: f16, %arg1: index, %arg2: tensor<0x1xf16>) -> tensor<f16> {
  %padded = tensor.pad %arg2 low[0, 0] high[1, %arg1] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %arg0 : f16
  } : tensor<0x1xf16> to tensor<1x1xf16>
  %collapsed = tensor.collapse_shape %padded [] : tensor<1x1xf16> into tensor<f16>
  return %collapsed : tensor<f16>
}
