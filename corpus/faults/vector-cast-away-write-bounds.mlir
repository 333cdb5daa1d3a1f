// MLIR: 22.1.8
// Cause: A leading unit dimension is dropped from a write together with its bounds check.
// Argument: The write was skipped past the end, and now has an index out of bounds.
// Pattern: CastAwayTransferWriteLeadingOneDim
// Kind: new-ub
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Options: --patterns vector.cast_away_vector_leading_one_dim/CastAwayTransferWriteLeadingOneDim --once
func.func @f(%arg0: memref<1x2xi32>, %arg1: vector<1x1xi32>, %arg2: index) {
  vector.transfer_write %arg1, %arg0[%arg2, %arg2] : vector<1x1xi32>, memref<1x2xi32>
  return
}
