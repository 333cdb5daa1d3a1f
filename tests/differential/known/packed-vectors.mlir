// A vector is documented to be read from consecutive elements of a memref. LLVM packs the bits of a
// vector's lanes, while a memref gives each element whole bytes, so the two differ unless an
// element has 8, 16, 32, 64 or 128 bits.
func.func @f(%m: memref<8xi4>) -> vector<8xi4> {
  %zero = arith.constant 0 : index
  %all = vector.load %m[%zero] : memref<8xi4>, vector<8xi4>
  return %all : vector<8xi4>
}
