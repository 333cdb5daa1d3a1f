// Tensors are values, so a write to one cannot change another. One-shot bufferization does not know
// that the results of an index_switch share buffers with what it yields, and writes in place.
func.func @f(%which: index, %x: i32) -> (tensor<1xi32>, tensor<1xi32>) {
  %zero = arith.constant 0 : index
  %pair:2 = scf.index_switch %which -> tensor<1xi32>, tensor<1xi32>
  default {
    %fresh = tensor.splat %x : tensor<1xi32>
    scf.yield %fresh, %fresh : tensor<1xi32>, tensor<1xi32>
  }
  %other = arith.addi %x, %x : i32
  %changed = tensor.insert %other into %pair#0[%zero] : tensor<1xi32>
  return %pair#1, %changed : tensor<1xi32>, tensor<1xi32>
}
