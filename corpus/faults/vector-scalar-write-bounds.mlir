// MLIR: 22.1.8
// Cause: A write of one element becomes a plain store, with no bounds check.
// Argument: Without `in_bounds`, a write out of bounds does nothing.
// Pattern: RewriteScalarWrite
// Kind: new-ub
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Options: --patterns vector.lower_scalar_transfers
func.func @f(%v: vector<1xi32>, %m: memref<?xi32>, %at: index) {
  vector.transfer_write %v, %m[%at] : vector<1xi32>, memref<?xi32>
  return
}

// -----

// Pattern: RewriteScalarWrite
// Kind: new-poison
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Options: --patterns vector.lower_scalar_transfers
func.func @f(%arg0: index, %arg1: tensor<1xi1>, %arg2: vector<[1]xi1>) -> tensor<1xi1> {
  %0 = vector.transfer_write %arg2, %arg1[%arg0] : vector<[1]xi1>, tensor<1xi1>
  return %0 : tensor<1xi1>
}
