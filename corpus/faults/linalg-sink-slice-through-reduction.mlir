// MLIR: 22.1.8
// Cause: A slice along a reduced dimension is replaced by poison padding, which the reduction then
//   takes in.
// Argument: The new op also reduces into `tensor.empty`, not into the accumulator.
// Pattern: PushDownExtractSliceOpThroughGenericOp
// Kind: new-poison
// Root: linalg.generic
// Ops: tensor.extract_slice linalg.generic arith.addi
// Options: --patterns linalg.sink_extract_slice
func.func @f(%t: tensor<4xi32>, %n: index, %acc: tensor<i32>) -> tensor<i32> {
  %slice = tensor.extract_slice %t[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} ins(%slice : tensor<?xi32>) outs(%acc : tensor<i32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
