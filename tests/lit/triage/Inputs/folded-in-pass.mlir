func.func @f(%x: i16) -> i4 {
  %byte = arith.trunci %x : i16 to i8
  %half = arith.trunci %byte overflow<nuw> : i8 to i4
  return %half : i4
}
