// Every iteration starts from %start again, so the result is its double. One-shot bufferization
// doubles the buffer of %start in place, once for each iteration.
func.func @f(%x: i32) -> tensor<i32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %start = tensor.from_elements %x : tensor<i32>
  %r:3 = scf.while (%i = %zero, %t = %start) : (index, tensor<i32>) -> (tensor<i32>, index, tensor<i32>) {
    %more = arith.cmpi slt, %i, %two : index
    %double = linalg.add ins(%t, %t : tensor<i32>, tensor<i32>) outs(%t : tensor<i32>) -> tensor<i32>
    scf.condition(%more) %double, %i, %double : tensor<i32>, index, tensor<i32>
  } do {
  ^bb0(%a: tensor<i32>, %j: index, %b: tensor<i32>):
    %next = arith.addi %j, %one : index
    scf.yield %next, %start : index, tensor<i32>
  }
  return %r#2 : tensor<i32>
}
