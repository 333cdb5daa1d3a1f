// MLIR: 22.1.8
// Cause: A transfer inside `vector.mask` gets its subview in the mask's region.
// Argument: MLIR's verifier.
// Pattern: LoadStoreLikeOpRewriter@vector.transfer_read
// Kind: invalid-ir
// Root: vector.transfer_read
// Ops: vector.mask vector.transfer_read
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns 'memref.extract_address_computations/LoadStoreLikeOpRewriter@vector.transfer_read' --once
func.func @f(%arg0: index, %arg1: memref<1xi32>, %arg2: i32, %arg3: vector<1xi1>) {
  %0 = vector.mask %arg3 { vector.transfer_read %arg1[%arg0], %arg2 : memref<1xi32>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
  return
}

// -----

// Pattern: LoadStoreLikeOpRewriter@vector.transfer_write
// Kind: invalid-ir
// Root: vector.transfer_write
// Ops: vector.mask vector.transfer_write
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns 'memref.extract_address_computations/LoadStoreLikeOpRewriter@vector.transfer_write' --once
func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<1xf32>, %arg3: vector<1xi1>) {
  vector.mask %arg3 { vector.transfer_write %arg2, %arg0[%arg1] {in_bounds = [true]} : vector<1xf32>, memref<?xf32> } : vector<1xi1>
  return
}
