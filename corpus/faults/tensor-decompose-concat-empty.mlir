// MLIR: 22.1.8
// Cause: An empty last operand is inserted just past the end, which the verifier refuses.
// Argument: MLIR's verifier.
// Pattern: DecomposeTensorConcatOp
// Kind: invalid-ir
// Root: tensor.concat
// Ops: tensor.concat
// Needs: offset \d+ is out-of-bounds
// Options: --patterns tensor.decompose_concat/DecomposeTensorConcatOp --once
func.func @f(%arg0: tensor<1xf32>, %arg1: tensor<0xf32>) {
  %concat = tensor.concat dim(0) %arg0, %arg1 : (tensor<1xf32>, tensor<0xf32>) -> tensor<1xf32>
  return
}
