// MLIR: 22.1.8
// Cause: A write inside `vector.mask` becomes two ops in the mask's region.
// Argument: MLIR's verifier.
// Pattern: RewriteScalarWrite
// Kind: invalid-ir
// Root: vector.transfer_write
// Ops: vector.mask vector.transfer_write
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns vector.lower_scalar_transfers/RewriteScalarWrite --once
func.func @f(%arg0: tensor<i8>, %arg1: vector<1xi1>, %arg2: vector<i8>) {
  %0 = vector.mask %arg1 { vector.transfer_write %arg2, %arg0[] : vector<i8>, tensor<i8> } : vector<1xi1> -> tensor<i8>
  return
}
