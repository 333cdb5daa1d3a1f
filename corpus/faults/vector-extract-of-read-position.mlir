// MLIR: 22.1.8
// Cause: An extract from a transfer at a run-time position becomes a scalar load, which is
//   undefined where the extract was only poison.
// Argument: `vector.extract` out of bounds is documented to give poison.
// Pattern: RewriteScalarExtractOfTransferRead
// Kind: new-ub
// Root: vector.extract
// Ops: vector.transfer_read vector.extract
// Needs: vector\.extract %\w+\[[^]]*%
// Options: --patterns vector.lower_scalar_transfers
func.func @f(%m: memref<2xi32>, %at: index, %pad: i32) -> i32 {
  %zero = arith.constant 0 : index
  %v = vector.transfer_read %m[%zero], %pad {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
  %r = vector.extract %v[%at] : i32 from vector<2xi32>
  return %r : i32
}
