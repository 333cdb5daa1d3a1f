// Pattern: VectorTransferFullPartialRewriter
// Kind: new-ub
// Options: --patterns vector.split_transfer_full_partial
// Cause: The slow path copies through a subview whose size is negative if the transfer starts past
//   the end.
// Confirmed: Without `in_bounds` a transfer may start out of bounds, but a subview may not.
func.func @f(%v: vector<2xi32>, %m: memref<?xi32>) {
  %two = arith.constant 2 : index
  vector.transfer_write %v, %m[%two] : vector<2xi32>, memref<?xi32>
  return
}
