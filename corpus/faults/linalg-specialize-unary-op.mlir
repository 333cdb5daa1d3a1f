// MLIR: 22.1.8
// Cause: Any unary op on a product's operand is taken for a cast, and left out of the matmul.
// Upstream: https://github.com/llvm/llvm-project/issues/197178
// Pattern: LinalgSpecializationPattern
// Kind: wrong-value
// Root: linalg.generic
// Ops: linalg.generic math.absf arith.mulf arith.addf
// Options: --patterns linalg.specialize
func.func @f(%arg0: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg0 : tensor<1x1xf32>, tensor<1x1xf32>) outs(%arg0 : tensor<1x1xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %1 = math.absf %in : f32
    %2 = arith.mulf %1, %in_0 : f32
    %3 = arith.addf %out, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}
