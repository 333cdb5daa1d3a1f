// vector.type_cast is documented as a plain view of the same elements. LLVM pads each innermost
// vector to a power of two, so the lowered view has gaps that the memref has not.
func.func @f(%m: memref<2x3xi32>) -> vector<2x3xi32> {
  %view = vector.type_cast %m : memref<2x3xi32> to memref<vector<2x3xi32>>
  %all = memref.load %view[] : memref<vector<2x3xi32>>
  return %all : vector<2x3xi32>
}
