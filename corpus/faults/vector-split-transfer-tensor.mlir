// MLIR: 22.1.8
// Cause: The source of a transfer is taken for a memref, although it may be a tensor.
// Argument: `mlir-opt` crashes too.
// Pattern: VectorTransferFullPartialRewriter
// Kind: crash
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Needs: tensor<
// Options: --patterns 'vector.split_transfer_full_partial{split_transfer_strategy=vector-transfer}'
func.func @f(%arg0: index, %arg1: tensor<1xindex>, %arg2: vector<1xindex>) -> tensor<1xindex> {
  %0 = vector.transfer_write %arg2, %arg1[%arg0] : vector<1xindex>, tensor<1xindex>
  return %0 : tensor<1xindex>
}
