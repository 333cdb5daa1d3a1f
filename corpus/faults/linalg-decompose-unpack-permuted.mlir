// MLIR: 22.1.8
// Cause: Unit dimensions are dropped by their place in the source and in the destination, which
//   `outer_dims_perm` makes differ.
// Argument: MLIR's verifier.
// Pattern: DecomposeOuterUnitDimsUnPackOpPattern
// Kind: invalid-ir
// Root: linalg.unpack
// Ops: linalg.unpack
// Needs: expected \d+ offset values
// Options: --patterns linalg.decompose_pack_unpack
func.func @f(%arg0: tensor<2x1x1x1x1xi32>, %arg1: tensor<1x1x2xi32>) -> tensor<1x1x2xi32> {
  %unpack = linalg.unpack %arg0 outer_dims_perm = [2, 1, 0] inner_dims_pos = [0, 1] inner_tiles = [1, 1] into %arg1 : tensor<2x1x1x1x1xi32> -> tensor<1x1x2xi32>
  return %unpack : tensor<1x1x2xi32>
}
