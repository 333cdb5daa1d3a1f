// MLIR: 22.1.8
// Cause: A gather from a column is moved to the flat buffer without the column's offset.
// Argument: It then reads the first column.
// Upstream: https://github.com/llvm/llvm-project/pull/195359
// Pattern: RemoveStrideFromGatherSource
// Kind: wrong-value
// Root: vector.gather
// Ops: memref.subview vector.gather
// Needs: offset: 
// Options: --patterns RemoveStrideFromGatherSource
func.func @f(%arg0: memref<1x2xi32>, %arg1: vector<1xi1>, %arg2: vector<1xindex>, %arg3: index, %arg4: vector<1xi32>) -> vector<1xi32> {
  %subview = memref.subview %arg0[0, 1] [1, 1] [1, 1] : memref<1x2xi32> to memref<1xi32, strided<[2], offset: 1>>
  %0 = vector.gather %subview[%arg3] [%arg2], %arg1, %arg4 : memref<1xi32, strided<[2], offset: 1>>, vector<1xindex>, vector<1xi1>, vector<1xi32> into vector<1xi32>
  return %0 : vector<1xi32>
}
