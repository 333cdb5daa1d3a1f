// Pattern: TransposeMatmul
// Kind: wrong-value
// Options: --patterns linalg.transpose_matmul
// Cause: The new matmul loses `cast_unsigned`, so it extends its operands as signed.
// Confirmed: mlir-runner
func.func @f(%a: tensor<1x1xi8>, %b: tensor<1x1xi8>, %acc: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<1x1xi8>, tensor<1x1xi8>) outs(%acc : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
