// MLIR: 22.1.8
// Cause: The pack of a splat folds to a splat although the padding value is known only at run time.
// Upstream: https://github.com/llvm/llvm-project/pull/87296
// Pattern: fold:linalg.pack
// Kind: wrong-value
// Root: linalg.pack
// Ops: linalg.pack
// Needs: padding_value
// Options: --patterns canonicalization
func.func @f(%pad: i32, %dest: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %c = arith.constant dense<7> : tensor<3xi32>
  %r = linalg.pack %c padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<3xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
