// MLIR: 22.1.8
// Cause: A generic whose body only yields is taken for a transpose, whatever it yields.
// Pattern: FoldConsumerPackWithProducerLinalgTransposeOp
// Kind: wrong-value
// Root: linalg.pack
// Ops: linalg.generic linalg.pack
// Options: --patterns fold_into_pack_and_unpack
func.func @f(%arg0: tensor<1x1xi32>, %arg1: i32, %arg2: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %arg1 : i32
  } -> tensor<1x1xi32>
  %pack = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [1] into %arg2 : tensor<1x1xi32> -> tensor<1x1x1xi32>
  return %pack : tensor<1x1x1xi32>
}
