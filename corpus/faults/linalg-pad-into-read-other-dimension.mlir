// MLIR: 22.1.8
// Cause: A read of a padded tensor is moved to the source, although the padding is in a dimension
//   that the vector does not run along.
// Argument: Only the vector's own dimensions are checked for bounds.
// Pattern: PadOpVectorizationWithTransferReadPattern
// Kind: new-ub
// Root: tensor.pad
// Ops: tensor.pad vector.transfer_read
// Options: --patterns linalg.pad_vectorization
func.func @f(%t: tensor<1x2xi32>, %row: index, %pad: i32) -> vector<2xi32> {
  %zero = arith.constant 0 : index
  %padded = tensor.pad %t low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : i32
  } : tensor<1x2xi32> to tensor<2x2xi32>
  %r = vector.transfer_read %padded[%row, %zero], %pad : tensor<2x2xi32>, vector<2xi32>
  return %r : vector<2xi32>
}
