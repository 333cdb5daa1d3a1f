// MLIR: 22.1.8
// Cause: A leading unit dimension is dropped from a transfer together with its bounds check.
// Argument: A row that is out of bounds read padding; now its index must be in bounds.
// Pattern: CastAwayTransferReadLeadingOneDim
// Kind: new-ub
// Root: vector.transfer_read
// Ops: vector.transfer_read
// Options: --patterns vector.cast_away_vector_leading_one_dim
func.func @f(%t: tensor<1x2xi32>, %row: index, %pad: i32) -> vector<1x2xi32> {
  %zero = arith.constant 0 : index
  %r = vector.transfer_read %t[%row, %zero], %pad {in_bounds = [false, true]} : tensor<1x2xi32>, vector<1x2xi32>
  return %r : vector<1x2xi32>
}

// -----

// Pattern: CastAwayTransferReadLeadingOneDim
// Kind: new-ub
// Root: vector.transfer_read
// Ops: memref.subview vector.transfer_read
// Options: --patterns vector.cast_away_vector_leading_one_dim/CastAwayTransferReadLeadingOneDim --once
func.func @f(%arg0: index, %arg1: i4, %arg2: memref<1x?xi4, strided<[?, 1], offset: ?>>) {
  %subview = memref.subview %arg2[%arg0, %arg0] [%arg0, 1] [1, 1] : memref<1x?xi4, strided<[?, 1], offset: ?>> to memref<?x1xi4, strided<[?, 1], offset: ?>>
  %0 = vector.transfer_read %subview[%arg0, %arg0], %arg1 {in_bounds = [false, true]} : memref<?x1xi4, strided<[?, 1], offset: ?>>, vector<1x1xi4>
  return
}
