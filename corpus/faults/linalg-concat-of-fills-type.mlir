// MLIR: 22.1.8
// Cause: The new concatenation infers its type, which may be more static than the old one.
// Argument: MLIR's verifier.
// Pattern: FoldConcatsOfFill
// Kind: invalid-ir
// Root: tensor.concat
// Ops: linalg.fill tensor.concat
// Needs: type of return operand \d+
// Options: --patterns rank_reducing_linalg_via_reshapes/FoldConcatsOfFill --once
func.func @f(%arg0: tensor<1xi32>, %arg1: i32) -> tensor<?xi32> {
  %0 = linalg.fill ins(%arg1 : i32) outs(%arg0 : tensor<1xi32>) -> tensor<1xi32>
  %concat = tensor.concat dim(0) %0 : (tensor<1xi32>) -> tensor<?xi32>
  return %concat : tensor<?xi32>
}
