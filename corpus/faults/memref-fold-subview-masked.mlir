// MLIR: 22.1.8
// Cause: A transfer inside `vector.mask` gets its new indices in the mask's region.
// Argument: MLIR's verifier.
// Pattern: LoadOpOfSubViewOpFolder@vector.transfer_read
// Kind: invalid-ir
// Root: vector.transfer_read
// Ops: memref.subview vector.mask vector.transfer_read
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns memref.fold_memref_alias_ops
func.func @f(%arg0: memref<?xf32, strided<[1]>>, %arg1: vector<1xi1>, %arg2: f32) -> vector<f32> {
  %subview = memref.subview %arg0[0] [1] [1] : memref<?xf32, strided<[1]>> to memref<f32, strided<[]>>
  %0 = vector.mask %arg1 { vector.transfer_read %subview[], %arg2 : memref<f32, strided<[]>>, vector<f32> } : vector<1xi1> -> vector<f32>
  return %0 : vector<f32>
}
