// MLIR: 22.1.8
// Cause: Once a size is a constant, the source is cast to a type that lacks the first unit
//   dimension, not the one that the op adds.
// Argument: The source is cast to a shape that it does not have.
// Upstream: https://github.com/llvm/llvm-project/pull/217361
// Pattern: InsertSliceOpConstantArgumentFolder@tensor.insert_slice
// Kind: new-poison
// Root: tensor.insert_slice
// Ops: tensor.insert_slice
// Options: --patterns canonicalization
func.func @f(%t: tensor<?x?xi32>, %dest: tensor<2x2x2xi32>, %n: index) -> tensor<2x2x2xi32> {
  %one = arith.constant 1 : index
  %r = tensor.insert_slice %t into %dest[0, 0, 0] [%one, %n, 1] [1, 1, 1] : tensor<?x?xi32> into tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
