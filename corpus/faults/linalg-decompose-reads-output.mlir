// MLIR: 22.1.8
// Cause: In the second of the two new ops, a use of the output's element reads the peeled result
//   instead.
// Pattern: DecomposeLinalgOp
// Kind: wrong-value
// Root: linalg.generic
// Ops: linalg.generic arith.muli arith.addi
// Options: --patterns linalg.decompose_ops
#id = affine_map<(i) -> (i)>
func.func @f(%a: tensor<1xi32>, %acc: tensor<1xi32>) -> tensor<1xi32> {
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%a : tensor<1xi32>) outs(%acc : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    %sum = arith.addi %out, %square : i32
    linalg.yield %sum : i32
  } -> tensor<1xi32>
  return %r : tensor<1xi32>
}
