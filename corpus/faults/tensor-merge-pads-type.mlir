// MLIR: 22.1.8
// Cause: The merged pad keeps the second one's type, which may be static where its own padding no
//   longer is.
// Argument: MLIR's verifier.
// Pattern: FoldConsecutiveConstantPadding
// Kind: invalid-ir
// Root: tensor.pad
// Ops: tensor.pad tensor.pad
// Needs: specified type
// Options: --patterns tiling_canonicalization --order-seed 64
func.func @f(%arg0: index, %arg1: tensor<1x1x0xindex>) -> tensor<?x?x2xindex> {
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %arg1 low[%arg0, 0, %arg0] high[0, 1, 0] {
  ^bb0(%arg2: index, %arg3: index, %arg4: index):
    tensor.yield %arg0 : index
  } : tensor<1x1x0xindex> to tensor<1x2x1xindex>
  %padded_0 = tensor.pad %padded low[0, 0, 0] high[%c0, %c0, 1] {
  ^bb0(%arg2: index, %arg3: index, %arg4: index):
    tensor.yield %arg0 : index
  } : tensor<1x2x1xindex> to tensor<?x?x2xindex>
  return %padded_0 : tensor<?x?x2xindex>
}
