// We read affine maps as computing in unbounded integers, which MLIR's own simplifications need. The
// lowering computes in 64 bits, so a term that overflows can change a result that would have fitted.
func.func @f() -> index {
  %least = arith.constant -9223372036854775808 : index
  %hidden = arith.ori %least, %least : index
  %most = affine.max affine_map<(d0) -> (d0 - 1, 1)>(%hidden)
  return %most : index
}
