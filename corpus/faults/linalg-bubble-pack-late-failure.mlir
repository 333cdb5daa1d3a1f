// MLIR: 22.1.8
// Cause: The destination or packed operands are built before the last check that can fail.
// Argument: Its source.
// Pattern: BubbleUpPackOpThroughGenericOpPattern
// Kind: broken-contract
// Root: linalg.pack
// Ops: linalg.generic linalg.pack
// Options: --patterns bubble_pack_un_pack
func.func @f(%arg0: tensor<?x?xi8>, %arg1: tensor<?x?x1x1xi8>, %arg2: tensor<1x1xi8>) -> tensor<?x?x1x1xi8> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x?xi8>) outs(%arg2 : tensor<1x1xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<1x1xi8>
  %pack = linalg.pack %0 inner_dims_pos = [0, 1] inner_tiles = [1, 1] into %arg1 : tensor<1x1xi8> -> tensor<?x?x1x1xi8>
  return %pack : tensor<?x?x1x1xi8>
}
