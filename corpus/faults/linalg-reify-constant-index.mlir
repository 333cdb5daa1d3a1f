// MLIR: 22.1.8
// Cause: A result dimension that is indexed by the constant 0 is given the size 0.
// Pattern: DimOfReifyRankedShapedTypeOpInterface@tensor.dim
// Kind: wrong-value
// Root: tensor.dim
// Ops: linalg.generic tensor.dim
// Options: --patterns memref.resolve_ranked_shaped_type_result_dims
func.func @f(%t: tensor<2xi32>, %dest: tensor<?xi32>) -> index {
  %zero = arith.constant 0 : index
  %last = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (0)>], iterator_types = ["reduction"]} ins(%t : tensor<2xi32>) outs(%dest : tensor<?xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<?xi32>
  %r = tensor.dim %last, %zero : tensor<?xi32>
  return %r : index
}
