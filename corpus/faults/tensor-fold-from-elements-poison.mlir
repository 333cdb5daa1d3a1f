// MLIR: 22.1.8
// Cause: A poison scalar is put among the elements of a dense constant.
// Argument: `check` alone.
// Pattern: fold:tensor.from_elements
// Kind: crash
// Root: tensor.from_elements
// Ops: ub.poison tensor.from_elements
// Needs: ub\.poison
// Options: --patterns vector.lower_transfer
func.func @f() -> tensor<i64> {
  %0 = ub.poison : i64
  %from_elements = tensor.from_elements %0 : tensor<i64>
  return %from_elements : tensor<i64>
}
