// Pattern: FoldTensorCastConsumerOp
// Kind: new-poison
// Readings: speculatable
// Options: --patterns canonicalization
// Cause: A cast of one use of a result is moved above its producer, where a failure spoils the
//   other uses too.
// Confirmed: The uncast result was defined for every size.
func.func @f(%x: i32, %dest: tensor<?xi32>) -> (tensor<?xi32>, tensor<1xi32>) {
  %filled = linalg.fill ins(%x : i32) outs(%dest : tensor<?xi32>) -> tensor<?xi32>
  %cast = tensor.cast %filled : tensor<?xi32> to tensor<1xi32>
  return %filled, %cast : tensor<?xi32>, tensor<1xi32>
}
