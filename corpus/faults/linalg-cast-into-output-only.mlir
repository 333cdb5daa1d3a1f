// MLIR: 22.1.8
// Cause: A cast of the result is moved to the output alone, in ops whose operands must have equal
//   shapes.
// Argument: MLIR's verifier.
// Pattern: FoldTensorCastConsumerOp
// Kind: invalid-ir
// Root: tensor.cast
// Ops: linalg.transpose tensor.cast
// Needs: 'linalg\.transpose' op dim\(result,
// Options: --patterns canonicalization.linalg
func.func @f(%arg0: tensor<1x?xi8>, %arg1: tensor<?x1xi8>) -> tensor<1x1xi8> {
  %transposed = linalg.transpose ins(%arg0 : tensor<1x?xi8>) outs(%arg1 : tensor<?x1xi8>) permutation = [1, 0] 
  %cast = tensor.cast %transposed : tensor<?x1xi8> to tensor<1x1xi8>
  return %cast : tensor<1x1xi8>
}

// -----

// Pattern: FoldTensorCastConsumerOp
// Kind: invalid-ir
// Root: tensor.cast
// Ops: linalg.reduce tensor.cast
// Needs: 'linalg\.reduce' op init dimensions
// Options: --patterns canonicalization.linalg
func.func @f(%arg0: tensor<?xf32>, %arg1: f32) -> tensor<1xf32> {
  %reduced = linalg.reduce ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) dimensions = [] 
    (%in: f32, %init: f32) {
      linalg.yield %arg1 : f32
    }
  %cast = tensor.cast %reduced : tensor<?xf32> to tensor<1xf32>
  return %cast : tensor<1xf32>
}
