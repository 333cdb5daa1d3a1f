// MLIR: 22.1.8
// Cause: A transfer inside `vector.mask` is lowered in the mask's region.
// Argument: MLIR's verifier.
// Pattern: PrepareTransferWriteConversion
// Kind: invalid-ir
// Root: vector.transfer_write
// Ops: vector.mask vector.transfer_write
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns vector.transfer_to_scf
func.func @f(%arg0: memref<?x1xi31>, %arg1: vector<1x1xi31>, %arg2: vector<1x1xi1>, %arg3: index) {
  vector.mask %arg2 { vector.transfer_write %arg1, %arg0[%arg3, %arg3] {in_bounds = [true, false]} : vector<1x1xi31>, memref<?x1xi31> } : vector<1x1xi1>
  return
}

// -----

// Pattern: PrepareTransferReadConversion
// Kind: invalid-ir
// Root: vector.transfer_read
// Ops: vector.mask vector.transfer_read
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns 'vector.transfer_to_scf{max_transfer_rank=2}/PrepareTransferReadConversion' --once
func.func @f(%arg0: index, %arg1: i1, %arg2: memref<1x1x1xi1>, %arg3: vector<1x1x1xi1>) {
  %0 = vector.mask %arg3 { vector.transfer_read %arg2[%arg0, %arg0, %arg0], %arg1 {in_bounds = [true, true, true], permutation_map = affine_map<(d0, d1, d2) -> (d2, d0, d1)>} : memref<1x1x1xi1>, vector<1x1x1xi1> } : vector<1x1x1xi1> -> vector<1x1x1xi1>
  return
}

// -----

// Pattern: UnrollTransferReadConversion
// Kind: invalid-ir
// Root: vector.transfer_read
// Ops: vector.mask vector.transfer_read
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns 'vector.transfer_to_scf{full_unroll=true}/UnrollTransferReadConversion' --once
func.func @f(%arg0: index, %arg1: vector<1x1xi1>, %arg2: f8E4M3, %arg3: memref<?x1xf8E4M3>) {
  %0 = vector.mask %arg1 { vector.transfer_read %arg3[%arg0, %arg0], %arg2 {in_bounds = [true, true]} : memref<?x1xf8E4M3>, vector<1x1xf8E4M3> } : vector<1x1xi1> -> vector<1x1xf8E4M3>
  return
}

// -----

// Pattern: UnrollTransferWriteConversion
// Kind: invalid-ir
// Root: vector.transfer_write
// Ops: vector.mask vector.transfer_write
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns 'vector.transfer_to_scf{full_unroll=true}'
func.func @f(%arg0: index, %arg1: memref<1x1xi1>, %arg2: vector<1x1xi1>) {
  vector.mask %arg2 { vector.transfer_write %arg2, %arg1[%arg0, %arg0] {in_bounds = [true, false]} : vector<1x1xi1>, memref<1x1xi1> } : vector<1x1xi1>
  return
}
