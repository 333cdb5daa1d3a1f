// Pattern: RewriteScalarWrite
// Kind: new-ub
// Options: --patterns vector.lower_scalar_transfers
// Cause: A write of one element becomes a plain store, with no bounds check.
// Confirmed: Without `in_bounds`, a write out of bounds does nothing.
func.func @f(%v: vector<1xi32>, %m: memref<?xi32>, %at: index) {
  vector.transfer_write %v, %m[%at] : vector<1xi32>, memref<?xi32>
  return
}
