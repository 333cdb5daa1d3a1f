// Bufferization casts a strided slice with dynamic sizes to the identity layout at a call, where it
// should copy it. A later copy then takes its elements to be contiguous.
func.func @f(%t: tensor<3x2xi32>, %x: i32) -> (tensor<3x?xi32>, tensor<3x?xi32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %column = tensor.extract_slice %t[0, 0] [3, %one] [1, 1] : tensor<3x2xi32> to tensor<3x?xi32>
  %changed = tensor.insert %x into %column[%zero, %zero] : tensor<3x?xi32>
  return %column, %changed : tensor<3x?xi32>, tensor<3x?xi32>
}
