// MLIR: 22.1.8
// Cause: The producer's output operand is replaced by a slice of the padding, although its body
//   reads that operand.
// Pattern: FusePadOp
// Kind: wrong-value
// Root: tensor.pad
// Ops: linalg.generic arith.addi tensor.pad
// Options: --patterns linalg.fuse_pad_with_producer
#id = affine_map<(i) -> (i)>
func.func @f(%a: tensor<1xi32>, %acc: tensor<1xi32>) -> tensor<2xi32> {
  %pad = arith.constant 0 : i32
  %sum = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%a : tensor<1xi32>) outs(%acc : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %added = arith.addi %out, %in : i32
    linalg.yield %added : i32
  } -> tensor<1xi32>
  %r = tensor.pad %sum low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %pad : i32
  } : tensor<1xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
