// Pattern: RewriteScalarWrite
// Kind: wrong-memory
// Options: --patterns vector.lower_scalar_transfers
// Cause: A write of `vector<[1]>` is taken to have one element.
// Confirmed: mlir-runner
func.func @f(%v: vector<[1]xi32>, %m: memref<16xi32>) {
  %zero = arith.constant 0 : index
  vector.transfer_write %v, %m[%zero] {in_bounds = [true]} : vector<[1]xi32>, memref<16xi32>
  return
}
