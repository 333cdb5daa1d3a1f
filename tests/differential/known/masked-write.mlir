// A masked-off lane keeps the tensor's element. Bufferization takes a write that spans the tensor to
// replace all of it, mask or not, and leaves the old contents out of its copy.
func.func @f(%v: vector<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %zero = arith.constant 0 : index
  %old = arith.constant dense<[11, 12, 13, 14]> : tensor<4xi32>
  %mask = vector.constant_mask [1] : vector<4xi1>
  %new = vector.transfer_write %v, %old[%zero], %mask {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  return %new, %old : tensor<4xi32>, tensor<4xi32>
}
