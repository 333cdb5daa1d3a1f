// MLIR: 22.1.8
// Cause: The mask is computed from the last dimension, although the transfer runs along another.
// Argument: A lane that is out of bounds stays active, and is now marked `in_bounds`.
// Pattern: MaterializeTransferMask@vector.transfer_read
// Kind: new-ub
// Root: vector.transfer_read
// Ops: vector.transfer_read
// Readings: transfer-bounds
// Needs: permutation_map
// Options: --patterns vector.materialize_masks
func.func @f(%m: memref<1x2xi32>, %pad: i32) -> vector<2xi32> {
  %zero = arith.constant 0 : index
  %r = vector.transfer_read %m[%zero, %zero], %pad {permutation_map = affine_map<(i, j) -> (i)>} : memref<1x2xi32>, vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// Pattern: MaterializeTransferMask@vector.transfer_write
// Kind: new-ub
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Readings: transfer-bounds
// Needs: permutation_map
// Options: --patterns 'vector.materialize_masks/MaterializeTransferMask@vector.transfer_write' --once
func.func @f(%arg0: index, %arg1: tensor<0x1xi2>, %arg2: vector<1xi2>) {
  %0 = vector.transfer_write %arg2, %arg1[%arg0, %arg0] {permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<1xi2>, tensor<0x1xi2>
  return
}
