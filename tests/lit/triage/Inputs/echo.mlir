// The folder gives the wrong mask, which shows only as a store out of bounds.
func.func @f(%source: vector<1xi1>, %value: vector<1xi32>) {
  %zero = arith.constant 0 : index
  %none = memref.alloca() : memref<0xi32>
  %off = arith.constant dense<false> : vector<1xi1>
  %mask = vector.multi_reduction <mul>, %source, %off [] : vector<1xi1> to vector<1xi1>
  vector.compressstore %none[%zero], %mask, %value : memref<0xi32>, vector<1xi1>, vector<1xi32>
  return
}
