// MLIR: 22.1.8
// Cause: A producer that reads its own output is fused into a consumer that visits each element
//   several times, so it accumulates again.
// Pattern: FuseElementwiseOps
// Kind: wrong-value
// Root: linalg.generic
// Ops: linalg.generic arith.addi linalg.generic
// Options: --patterns linalg.elementwise_fusion
#id = affine_map<(i) -> (i)>
func.func @f(%a: tensor<1xi32>, %acc: tensor<1xi32>, %dest: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %sum = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%a : tensor<1xi32>) outs(%acc : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %added = arith.addi %out, %in : i32
    linalg.yield %added : i32
  } -> tensor<1xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%sum : tensor<1xi32>) outs(%dest : tensor<1x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
