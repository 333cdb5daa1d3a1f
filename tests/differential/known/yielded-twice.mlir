// Tensors are values, so a write to one result cannot change the other. One-shot bufferization gives
// both the same buffer, does not know that they alias, and writes in place.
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
