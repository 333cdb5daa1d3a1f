// MLIR: 22.1.8
// Cause: A contraction with one transposed operand becomes a matmul with the default maps.
// Upstream: https://github.com/llvm/llvm-project/pull/181387
// Pattern: LinalgSpecializationPattern
// Kind: wrong-value
// Root: linalg.generic
// Ops: linalg.generic arith.muli arith.addi
// Needs: \(d2, d0\)|\(d1, d2\)
// Options: --patterns linalg.specialize
func.func @f(%arg0: tensor<1x2xi32>, %arg1: tensor<2x2xi32>) -> tensor<1x2xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<1x2xi32>, tensor<2x2xi32>) outs(%arg0 : tensor<1x2xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %1 = arith.muli %in, %in_0 : i32
    %2 = arith.addi %out, %1 : i32
    linalg.yield %2 : i32
  } -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}

// -----

// Pattern: LinalgSpecializationPattern
// Kind: wrong-value
// Root: linalg.generic
// Ops: linalg.generic arith.mulf arith.addf
// Needs: \(d2, d0\)|\(d1, d2\)
// Options: --patterns linalg.specialize
func.func @f(%arg0: tensor<1x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<1x2xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<1x2xf32>, tensor<2x2xf32>) outs(%arg0 : tensor<1x2xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %1 = arith.mulf %in, %in_0 : f32
    %2 = arith.addf %out, %1 : f32
    linalg.yield %2 : f32
  } -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
