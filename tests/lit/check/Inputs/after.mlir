func.func @right(%a: i8) -> i8 {
  %one = arith.constant 1 : i8
  %r = arith.shli %a, %one : i8
  return %r : i8
}

func.func @wrong(%a: i8, %b: i8) -> i8 {
  %r = arith.subi %b, %a : i8
  return %r : i8
}

func.func private @missing(i8) -> i8
