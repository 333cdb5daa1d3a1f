// MLIR: 22.1.8
// Cause: A gather inside `vector.mask` becomes a masked load, which cannot be masked.
// Argument: MLIR's verifier.
// Pattern: FoldContiguousGather
// Kind: invalid-ir
// Root: vector.gather
// Ops: vector.mask vector.gather
// Needs: 'vector\.mask' op expects a MaskableOpInterface within the mask region
// Options: --patterns canonicalization
func.func @f(%arg0: index, %arg1: vector<1xi8>, %arg2: memref<?xi8, strided<[1], offset: ?>>, %arg3: vector<1xi1>) -> vector<1xi8> {
  %cst = arith.constant dense<0> : vector<1xindex>
  %0 = vector.mask %arg3 { vector.gather %arg2[%arg0] [%cst], %arg3, %arg1 : memref<?xi8, strided<[1], offset: ?>>, vector<1xindex>, vector<1xi1>, vector<1xi8> into vector<1xi8> } : vector<1xi1> -> vector<1xi8>
  return %0 : vector<1xi8>
}
