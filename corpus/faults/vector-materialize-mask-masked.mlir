// MLIR: 22.1.8
// Cause: A transfer inside `vector.mask` gets its own mask computed in the mask's region.
// Argument: MLIR's verifier.
// Pattern: MaterializeTransferMask@vector.transfer_read
// Kind: invalid-ir
// Root: vector.transfer_read
// Ops: vector.mask vector.transfer_read
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns vector.materialize_masks
func.func @f(%arg0: index, %arg1: vector<1xi1>, %arg2: tensor<1xindex>) -> vector<1xindex> {
  %0 = vector.mask %arg1 { vector.transfer_read %arg2[%arg0], %arg0 : tensor<1xindex>, vector<1xindex> } : vector<1xi1> -> vector<1xindex>
  return %0 : vector<1xindex>
}

// -----

// Pattern: MaterializeTransferMask@vector.transfer_write
// Kind: invalid-ir
// Root: vector.transfer_write
// Ops: vector.mask vector.transfer_write
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns vector.materialize_masks
func.func @f(%arg0: index, %arg1: tensor<1xi8>, %arg2: vector<1xi8>, %arg3: vector<1xi1>) -> tensor<1xi8> {
  %0 = vector.mask %arg3 { vector.transfer_write %arg2, %arg1[%arg0] : vector<1xi8>, tensor<1xi8> } : vector<1xi1> -> tensor<1xi8>
  return %0 : tensor<1xi8>
}
