// MLIR: 22.1.8
// Cause: A slice is folded into an unpack, although it cuts a dimension that is not tiled.
// Argument: MLIR's verifier.
// Pattern: FoldUnpackWithExtractSliceOp
// Kind: invalid-ir
// Root: tensor.extract_slice
// Ops: linalg.unpack tensor.extract_slice
// Needs: for the packed domain value
// Options: --patterns fold_into_pack_and_unpack
func.func @f(%arg0: tensor<2x2xi64>, %arg1: tensor<2x1x2xi64>) -> tensor<1x2xi64> {
  %unpack = linalg.unpack %arg1 inner_dims_pos = [1] inner_tiles = [2] into %arg0 : tensor<2x1x2xi64> -> tensor<2x2xi64>
  %extracted_slice = tensor.extract_slice %unpack[0, 0] [1, 2] [1, 1] : tensor<2x2xi64> to tensor<1x2xi64>
  return %extracted_slice : tensor<1x2xi64>
}
