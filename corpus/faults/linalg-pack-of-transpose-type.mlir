// MLIR: 22.1.8
// Cause: The new pack infers its destination, which may be less static than the old one.
// Argument: MLIR's verifier.
// Pattern: FoldConsumerPackWithProducerLinalgTransposeOp
// Kind: invalid-ir
// Root: linalg.pack
// Ops: linalg.transpose linalg.pack
// Needs: type of return operand \d+
// Options: --patterns fold_into_pack_and_unpack
func.func @f(%arg0: tensor<?x1xi9>, %arg1: tensor<1x?xi9>, %arg2: tensor<1x1x1xi9>) -> tensor<1x1x1xi9> {
  %transposed = linalg.transpose ins(%arg0 : tensor<?x1xi9>) outs(%arg1 : tensor<1x?xi9>) permutation = [1, 0] 
  %pack = linalg.pack %transposed inner_dims_pos = [0] inner_tiles = [1] into %arg2 : tensor<1x?xi9> -> tensor<1x1x1xi9>
  return %pack : tensor<1x1x1xi9>
}
