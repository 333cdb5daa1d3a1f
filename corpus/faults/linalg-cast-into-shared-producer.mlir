// MLIR: 22.1.8
// Cause: A cast of one use of a result is moved above its producer, where a failure spoils the
//   other uses too.
// Argument: The uncast result was defined for every size.
// Pattern: FoldTensorCastConsumerOp
// Kind: new-poison
// Root: tensor.cast
// Ops: linalg.fill tensor.cast
// Readings: speculatable
// Options: --patterns canonicalization
func.func @f(%x: i32, %dest: tensor<?xi32>) -> (tensor<?xi32>, tensor<1xi32>) {
  %filled = linalg.fill ins(%x : i32) outs(%dest : tensor<?xi32>) -> tensor<?xi32>
  %cast = tensor.cast %filled : tensor<?xi32> to tensor<1xi32>
  return %filled, %cast : tensor<?xi32>, tensor<1xi32>
}
