// A write of one row keeps the others. Bufferization pairs the vector's sizes with the tensor's
// first ones, concludes that all is overwritten, and leaves the old contents out of its copy.
func.func @f(%v: vector<2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %zero = arith.constant 0 : index
  %old = arith.constant dense<[[11, 12], [13, 14]]> : tensor<2x2xi32>
  %new = vector.transfer_write %v, %old[%zero, %zero] {in_bounds = [true]} : vector<2xi32>, tensor<2x2xi32>
  return %new, %old : tensor<2x2xi32>, tensor<2x2xi32>
}
