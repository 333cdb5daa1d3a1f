// The body of a map is given the element of its init, and this one yields it. Bufferization takes
// for granted that no map reads its init, and hands it a fresh buffer without a copy.
func.func @f(%x: i32) -> tensor<i32> {
  %start = tensor.from_elements %x : tensor<i32>
  %same = linalg.map outs(%start : tensor<i32>) (%init: i32) {
    linalg.yield %init : i32
  }
  %sum = linalg.add ins(%same, %start : tensor<i32>, tensor<i32>) outs(%start : tensor<i32>) -> tensor<i32>
  return %sum : tensor<i32>
}
