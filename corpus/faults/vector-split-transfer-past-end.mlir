// MLIR: 22.1.8
// Cause: The slow path copies through a subview whose size is negative if the transfer starts past
//   the end.
// Argument: Without `in_bounds` a transfer may start out of bounds, but a subview may not.
// Pattern: VectorTransferFullPartialRewriter
// Kind: new-ub
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Options: --patterns vector.split_transfer_full_partial
func.func @f(%v: vector<2xi32>, %m: memref<?xi32>) {
  %two = arith.constant 2 : index
  vector.transfer_write %v, %m[%two] : vector<2xi32>, memref<?xi32>
  return
}
