// MLIR 22 folds the two truncations into one that keeps the flag.
func.func @folded(%a: i32, %b: i8) -> i8 {
  %wide = arith.trunci %a : i32 to i16
  %narrow = arith.trunci %wide overflow<nuw> : i16 to i8
  %r = arith.subi %narrow, %b : i8
  return %r : i8
}
