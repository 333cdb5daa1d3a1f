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

// -----

// Pattern: OpWithOffsetSizesAndStridesConstantArgumentFolder@tensor.extract_slice
// Kind: invalid-ir
// Root: tensor.extract_slice
// Ops: tensor.extract_slice
// Needs: 'tensor\.cast' op operand type
// Options: --patterns 'canonicalization.tensor/OpWithOffsetSizesAndStridesConstantArgumentFolder@tensor.extract_slice' --once
func.func @f(%arg0: tensor<1x1x1xf32>) {
  %c0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [1, %c0, 1] [1, 1, 1] : tensor<1x1x1xf32> to tensor<1x?xf32>
  return
}
