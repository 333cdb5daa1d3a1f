// MLIR: 22.1.8
// Cause: A transfer that starts past the end gets a subview of negative size.
// Argument: Without `in_bounds` a transfer may start out of bounds, but a subview may not.
// Pattern: LoadStoreLikeOpRewriter@vector.transfer_read
// Kind: new-ub
// Root: vector.transfer_read
// Ops: vector.transfer_read
// Options: --patterns memref.extract_address_computations
func.func @f(%m: memref<?xi32>, %at: index, %pad: i32) -> vector<2xi32> {
  %r = vector.transfer_read %m[%at], %pad : memref<?xi32>, vector<2xi32>
  return %r : vector<2xi32>
}
