// MLIR: 22.1.8
// Cause: A write of `vector<[1]>` is taken to have one element.
// Pattern: RewriteScalarWrite
// Kind: wrong-memory
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Needs: vector<[^>]*\[\d
// Options: --patterns vector.lower_scalar_transfers
func.func @f(%v: vector<[1]xi32>, %m: memref<16xi32>) {
  %zero = arith.constant 0 : index
  vector.transfer_write %v, %m[%zero] {in_bounds = [true]} : vector<[1]xi32>, memref<16xi32>
  return
}
