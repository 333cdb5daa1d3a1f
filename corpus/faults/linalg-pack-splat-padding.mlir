// Pattern: fold:linalg.pack
// Kind: wrong-value
// Options: --patterns canonicalization
// Cause: The pack of a splat folds to a splat although the padding value is known only at run time.
// Confirmed: mlir-runner
// Upstream: https://github.com/llvm/llvm-project/pull/87296
func.func @f(%pad: i32, %dest: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %c = arith.constant dense<7> : tensor<3xi32>
  %r = linalg.pack %c padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<3xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
