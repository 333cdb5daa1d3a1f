// MLIR: 22.1.8
// Cause: A float addition is merged into a contraction's accumulator, with no `reassoc`.
// Pattern: FoldAddIntoDest
// Kind: wrong-value
// Root: linalg.add
// Ops: linalg.matmul linalg.add
// Readings: reduction-boundary
// Options: --patterns linalg.fold_add_into_dest
func.func @f(%arg0: tensor<1x2xf32>, %arg1: tensor<2x1xf32>, %arg2: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %cst = arith.constant dense<0.000000e+00> : tensor<1x1xf32>
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<1x2xf32>, tensor<2x1xf32>) outs(%cst : tensor<1x1xf32>) -> tensor<1x1xf32>
  %1 = linalg.add ins(%0, %arg2 : tensor<1x1xf32>, tensor<1x1xf32>) outs(%arg2 : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %1 : tensor<1x1xf32>
}
