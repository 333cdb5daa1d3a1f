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

// -----

// Pattern: DecomposeLinalgOp
// Kind: invalid-ir
// Root: linalg.generic
// Ops: linalg.generic linalg.index arith.addi
// Needs: 'arith\.addi' op requires the same type for all operands and results
// Options: --patterns linalg.decompose_ops
func.func @f(%arg0: i32, %arg1: tensor<?xi32>) -> tensor<?xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg1 : tensor<?xi32>) {
  ^bb0(%out: i32):
    %1 = linalg.index 0 : index
    %2 = arith.addi %arg0, %out : i32
    linalg.yield %2 : i32
  } -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
