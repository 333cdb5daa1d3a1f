func.func @marked(%a: i32, %b: i32) -> i32 {
  %r = arith.subi %a, %b {special} : i32
  return %r : i32
}
