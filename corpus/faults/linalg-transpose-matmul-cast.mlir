// MLIR: 22.1.8
// Cause: The new matmul loses `cast_unsigned`, so it extends its operands as signed.
// Pattern: TransposeMatmul
// Kind: wrong-value
// Root: linalg.matmul
// Ops: linalg.matmul
// Needs: cast_unsigned
// Options: --patterns linalg.transpose_matmul
func.func @f(%a: tensor<1x1xi8>, %b: tensor<1x1xi8>, %acc: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<1x1xi8>, tensor<1x1xi8>) outs(%acc : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
