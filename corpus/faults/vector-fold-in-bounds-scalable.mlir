// MLIR: 22.1.8
// Cause: `in_bounds` is inferred from the least size of a scalable dimension.
// Argument: With a `vscale` of 2, the second lane is out of bounds.
// Upstream: https://github.com/llvm/llvm-project/pull/213506
// Pattern: fold:vector.transfer_read
// Kind: new-ub
// Root: vector.transfer_read
// Ops: vector.transfer_read
// Readings: transfer-bounds
// Needs: vector<[^>]*\[\d
// Options: --patterns canonicalization
func.func @f(%t: tensor<1xi32>, %pad: i32) -> vector<[1]xi32> {
  %zero = arith.constant 0 : index
  %r = vector.transfer_read %t[%zero], %pad : tensor<1xi32>, vector<[1]xi32>
  return %r : vector<[1]xi32>
}

// -----

// Pattern: fold:vector.transfer_write
// Kind: new-ub
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Readings: transfer-bounds
// Needs: vector<[^>]*\[\d
// Options: --patterns 'vector.lower_transfer{max_transfer_rank=2}'
func.func @f(%arg0: memref<1xf32>, %arg1: vector<[1]xf32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %arg1, %arg0[%c0] : vector<[1]xf32>, memref<1xf32>
  return
}
