// MLIR: 22.1.8
// Cause: A cast of one operand is dropped, in ops whose operands must have equal shapes.
// Argument: MLIR's verifier.
// Pattern: FoldTensorCastProducerOp
// Kind: invalid-ir
// Root: linalg.map
// Ops: tensor.cast linalg.map
// Needs: 'linalg\.map' op expected shape of input
// Options: --patterns canonicalization
func.func @f(%arg0: tensor<1xi4>, %arg1: i4, %arg2: tensor<?xi4>) -> tensor<?xi4> {
  %cast = tensor.cast %arg0 : tensor<1xi4> to tensor<?xi4>
  %mapped = linalg.map ins(%cast : tensor<?xi4>) outs(%arg2 : tensor<?xi4>)
    (%in: i4, %init: i4) {
      linalg.yield %arg1 : i4
    }
  return %mapped : tensor<?xi4>
}

// -----

// Pattern: FoldTensorCastProducerOp
// Kind: invalid-ir
// Root: linalg.broadcast
// Ops: tensor.cast linalg.broadcast
// Needs: 'linalg\.broadcast' op input dim
// Options: --patterns canonicalization
func.func @f(%arg0: tensor<?xi1>, %arg1: tensor<1xi1>) -> tensor<?xi1> {
  %cast = tensor.cast %arg1 : tensor<1xi1> to tensor<?xi1>
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<?xi1>) outs(%cast : tensor<?xi1>) dimensions = [] 
  return %broadcasted : tensor<?xi1>
}

// -----

// Pattern: FoldTensorCastProducerOp
// Kind: invalid-ir
// Root: linalg.transpose
// Ops: tensor.cast linalg.transpose
// Needs: 'linalg\.transpose' op dim\(result,
// Options: --patterns canonicalization
func.func @f(%arg0: tensor<?x1x?x?xbf16>, %arg1: tensor<?x?x1x1xbf16>) -> tensor<?x?x1x?xbf16> {
  %cast = tensor.cast %arg1 : tensor<?x?x1x1xbf16> to tensor<?x?x1x?xbf16>
  %transposed = linalg.transpose ins(%arg0 : tensor<?x1x?x?xbf16>) outs(%cast : tensor<?x?x1x?xbf16>) permutation = [3, 2, 1, 0] 
  return %transposed : tensor<?x?x1x?xbf16>
}

// -----

// Pattern: FoldTensorCastProducerOp
// Kind: invalid-ir
// Root: linalg.reduce
// Ops: tensor.cast linalg.reduce
// Needs: 'linalg\.reduce' op init dimensions
// Options: --patterns canonicalization
func.func @f(%arg0: bf16, %arg1: tensor<?xbf16>, %arg2: tensor<1xbf16>) -> tensor<?xbf16> {
  %cast = tensor.cast %arg2 : tensor<1xbf16> to tensor<?xbf16>
  %reduced = linalg.reduce ins(%arg1 : tensor<?xbf16>) outs(%cast : tensor<?xbf16>) dimensions = [] 
    (%in: bf16, %init: bf16) {
      linalg.yield %arg0 : bf16
    }
  return %reduced : tensor<?xbf16>
}
