// MLIR: 22.1.8
// Cause: A copy of a fill becomes a fill of the destination, although the copy converts the element
//   type.
// Argument: MLIR's verifier.
// Pattern: FoldFillWithCopy
// Kind: invalid-ir
// Root: linalg.copy
// Ops: linalg.fill linalg.copy
// Needs: 'linalg\.fill' op expected fill value type
// Options: --patterns canonicalization.linalg/FoldFillWithCopy --once
func.func @f(%arg0: f32, %arg1: tensor<f32>, %arg2: tensor<i32>) {
  %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<f32>) -> tensor<f32>
  %1 = linalg.copy ins(%0 : tensor<f32>) outs(%arg2 : tensor<i32>) -> tensor<i32>
  return
}
