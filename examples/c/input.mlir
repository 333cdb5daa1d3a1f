func.func @distance(%a: i8, %b: i8) -> i8 {
  %r = "toy.distance"(%a, %b) : (i8, i8) -> i8
  return %r : i8
}
