// MLIR: 22.1.8
// Cause: Once its sizes are constants, a rank-reducing slice drops the first unit dimension, not
//   the one that it dropped before.
// Pattern: OpWithOffsetSizesAndStridesConstantArgumentFolder@tensor.extract_slice
// Kind: wrong-shape
// Root: tensor.extract_slice
// Ops: tensor.extract_slice
// Options: --patterns canonicalization
func.func @f(%t: tensor<2x2x2x2xi32>) -> tensor<?x?x?xi32> {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %r = tensor.extract_slice %t[0, 0, 0, 0] [%two, %one, %two, 1] [1, 1, 1, 1] : tensor<2x2x2x2xi32> to tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}
