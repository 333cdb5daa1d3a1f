// MLIR: 22.1.8
// Cause: A generic that sums `i1` products with `addi` becomes a matmul, which sums them with
//   `ori`.
// Pattern: LinalgSpecializationPattern
// Kind: wrong-value
// Root: linalg.generic
// Ops: linalg.generic arith.muli arith.addi
// Needs: i1\b
// Options: --patterns linalg.specialize
func.func @f(%a: tensor<2x2xi1>, %b: tensor<2x2xi1>, %acc: tensor<2x2xi1>) -> tensor<2x2xi1> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%a, %b : tensor<2x2xi1>, tensor<2x2xi1>) outs(%acc : tensor<2x2xi1>) {
  ^bb0(%x: i1, %y: i1, %out: i1):
    %product = arith.muli %x, %y : i1
    %sum = arith.addi %out, %product : i1
    linalg.yield %sum : i1
  } -> tensor<2x2xi1>
  return %r : tensor<2x2xi1>
}
