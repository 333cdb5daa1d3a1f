// One case of the usual differential test: a function for the patterns, and a main that prints it.
func.func @f(%source: tensor<2x3xf32>, %outer: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %middle = tensor.extract_slice %outer[1, 1] [2, 3] [1, 1] : tensor<8x8xf32> to tensor<2x3xf32>
  %inner = tensor.insert_slice %source into %middle[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<2x3xf32>
  %result = tensor.insert_slice %inner into %outer[4, 2] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
  return %result : tensor<8x8xf32>
}

func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %source = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %outer = arith.constant dense<0.5> : tensor<8x8xf32>
  %result = call @f(%source, %outer) : (tensor<2x3xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
  %unranked = tensor.cast %result : tensor<8x8xf32> to tensor<*xf32>
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()
  return
}
