!vast = tensor<1048576x1048576xi32>

func.func @lazy(%t: !vast) -> !vast {
  %zero = arith.constant dense<0> : !vast
  %same = arith.addi %t, %zero : !vast
  return %same : !vast
}

func.func @sum(%t: !vast, %start: tensor<i32>) -> tensor<i32> {
  %zero = arith.constant dense<0> : !vast
  %same = arith.addi %t, %zero : !vast
  %sum = linalg.reduce {arith.addi} ins(%same : !vast) outs(%start : tensor<i32>) dimensions = [0, 1]
  return %sum : tensor<i32>
}
