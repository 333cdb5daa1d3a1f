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

// -----

// Pattern: LoadStoreLikeOpRewriter@vector.transfer_write
// Kind: new-ub
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Options: --patterns 'memref.extract_address_computations/LoadStoreLikeOpRewriter@vector.transfer_write' --once
func.func @f(%arg0: index, %arg1: memref<1xi8>, %arg2: vector<1xi8>) {
  vector.transfer_write %arg2, %arg1[%arg0] : vector<1xi8>, memref<1xi8>
  return
}

// -----

// Pattern: LoadStoreLikeOpRewriter@vector.transfer_write
// Kind: invalid-ir
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Needs: offset \d+ is out-of-bounds
// Options: --patterns 'memref.extract_address_computations/LoadStoreLikeOpRewriter@vector.transfer_write' --once
func.func @f(%arg0: memref<1xi8>, %arg1: vector<1xi8>) {
  %c1 = arith.constant 1 : index
  vector.transfer_write %arg1, %arg0[%c1] {in_bounds = [true]} : vector<1xi8>, memref<1xi8>
  return
}
