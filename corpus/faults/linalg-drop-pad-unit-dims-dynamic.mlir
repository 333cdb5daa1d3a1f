// MLIR: 22.1.8
// Cause: The result is expanded with no output shape, which cannot be inferred for several dynamic
//   sizes in a group.
// Argument: MLIR's verifier.
// Pattern: DropPadUnitDims
// Kind: invalid-ir
// Root: tensor.pad
// Ops: tensor.pad
// Needs: 'tensor\.expand_shape' op expected number of static shape dims to be equal to the output rank
// Options: --patterns linalg.fold_unit_extent_dims_via_reshapes
func.func @f(%arg0: i1, %arg1: tensor<1x1x1xi1>, %arg2: index) -> tensor<?x?x?xi1> {
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %arg1 low[%c0, %c0, 0] high[%arg2, %c0, %c0] {
  ^bb0(%arg3: index, %arg4: index, %arg5: index):
    tensor.yield %arg0 : i1
  } : tensor<1x1x1xi1> to tensor<?x?x?xi1>
  return %padded : tensor<?x?x?xi1>
}
