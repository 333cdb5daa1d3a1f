// MLIR: 22.1.8
// Cause: A whole tensor that is read and then written folds to the source, although a transfer has
//   a mask.
// Upstream: https://github.com/llvm/llvm-project/pull/192966
// Pattern: fold:vector.transfer_write
// Kind: wrong-value
// Root: vector.transfer_write
// Ops: vector.transfer_read vector.transfer_write
// Needs: (?m)transfer_(read.*\], %\w+|write.*\]), %\w+
// Options: --patterns canonicalization
func.func @f(%source: tensor<2xi32>, %dest: tensor<2xi32>, %mask: vector<2xi1>, %pad: i32) -> tensor<2xi32> {
  %zero = arith.constant 0 : index
  %v = vector.transfer_read %source[%zero], %pad, %mask {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
  %r = vector.transfer_write %v, %dest[%zero] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  return %r : tensor<2xi32>
}
