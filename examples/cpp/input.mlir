func.func @unsigned(%a: i32) -> i32 {
  %four = arith.constant 4 : i32
  %r = arith.divui %a, %four : i32
  return %r : i32
}

func.func @signed(%a: i32) -> i32 {
  %four = arith.constant 4 : i32
  %r = arith.divsi %a, %four : i32
  return %r : i32
}
