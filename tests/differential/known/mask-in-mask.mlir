// A gather's own mask says which lanes it must not read. Under vector.mask, the lowering puts the
// outer mask in its place, where we read the two as intersected.
func.func @f(%m: memref<2xi32>) -> vector<1xi32> {
  %zero = arith.constant 0 : index
  %first = arith.constant dense<0> : vector<1xi32>
  %all = arith.constant dense<true> : vector<1xi1>
  %none = arith.constant dense<false> : vector<1xi1>
  %kept = arith.constant dense<1000> : vector<1xi32>
  %v = vector.mask %all {
    vector.gather %m[%zero] [%first], %none, %kept
      : memref<2xi32>, vector<1xi32>, vector<1xi1>, vector<1xi32> into vector<1xi32>
  } : vector<1xi1> -> vector<1xi32>
  return %v : vector<1xi32>
}
