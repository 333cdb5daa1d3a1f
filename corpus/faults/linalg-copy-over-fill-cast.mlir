// MLIR: 22.1.8
// Cause: A copy over a fill is rebuilt without `cast_unsigned`.
// Pattern: FoldFillWithCopy
// Kind: wrong-value
// Root: linalg.copy
// Ops: linalg.fill linalg.copy
// Needs: cast_unsigned
// Options: --patterns canonicalization
func.func @f(%t: tensor<1xi8>, %x: i32, %dest: tensor<1xi32>) -> tensor<1xi32> {
  %filled = linalg.fill ins(%x : i32) outs(%dest : tensor<1xi32>) -> tensor<1xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%t : tensor<1xi8>) outs(%filled : tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
