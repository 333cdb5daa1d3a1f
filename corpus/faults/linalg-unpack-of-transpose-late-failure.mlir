// MLIR: 22.1.8
// Cause: The result's sizes are reified before the permutation is checked.
// Argument: Its source.
// Pattern: FoldConsumerUnPackWithProducerLinalgTransposeOp
// Kind: broken-contract
// Root: linalg.unpack
// Ops: linalg.transpose linalg.unpack
// Options: --patterns fold_into_pack_and_unpack
func.func @f(%arg0: tensor<1x1x1xindex>, %arg1: tensor<?x1xindex>) -> tensor<?x1xindex> {
  %transposed = linalg.transpose ins(%arg0 : tensor<1x1x1xindex>) outs(%arg0 : tensor<1x1x1xindex>) permutation = [0, 2, 1] 
  %unpack = linalg.unpack %transposed inner_dims_pos = [0] inner_tiles = [1] into %arg1 : tensor<1x1x1xindex> -> tensor<?x1xindex>
  return %unpack : tensor<?x1xindex>
}
