// MLIR: 22.1.8
// Cause: A gather inside `vector.mask` is lowered in the mask's region.
// Argument: MLIR's verifier.
// Pattern: UnrollGather
// Kind: invalid-ir
// Root: vector.gather
// Ops: vector.mask vector.gather
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns vector.lower_gather/UnrollGather --once
func.func @f(%arg0: index, %arg1: memref<1x1xi1>, %arg2: vector<1x1xindex>, %arg3: vector<1x1xi1>) {
  %0 = vector.mask %arg3 { vector.gather %arg1[%arg0, %arg0] [%arg2], %arg3, %arg3 : memref<1x1xi1>, vector<1x1xindex>, vector<1x1xi1>, vector<1x1xi1> into vector<1x1xi1> } : vector<1x1xi1> -> vector<1x1xi1>
  return
}

// -----

// Pattern: Gather1DToConditionalLoads
// Kind: invalid-ir
// Root: vector.gather
// Ops: vector.mask vector.gather
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns vector.gather_to_conditional_loads/Gather1DToConditionalLoads --once
func.func @f(%arg0: index, %arg1: vector<1xi1>, %arg2: vector<1xi32>, %arg3: tensor<1xf64>, %arg4: vector<1xf64>) {
  %0 = vector.mask %arg1 { vector.gather %arg3[%arg0] [%arg2], %arg1, %arg4 : tensor<1xf64>, vector<1xi32>, vector<1xi1>, vector<1xf64> into vector<1xf64> } : vector<1xi1> -> vector<1xf64>
  return
}
