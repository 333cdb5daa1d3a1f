// MLIR: 22.1.8
// Cause: A gather inside `vector.mask` loses its own mask and its pass-through value.
// Argument: A lane that the gather's own mask turns off must not be read, and takes the
//   pass-through value.
// Pattern: MaskedGatherOpPattern
// Kind: wrong-value
// Root: vector.mask
// Ops: vector.mask vector.gather
// Options: --patterns vector.lower_masked_transfers
func.func @f(%m: memref<2xi32>, %other: vector<2xi32>, %outer: vector<2xi1>) -> vector<2xi32> {
  %zero = arith.constant 0 : index
  %at = arith.constant dense<[1, 0]> : vector<2xi32>
  %inner = arith.constant dense<[true, false]> : vector<2xi1>
  %r = vector.mask %outer { vector.gather %m[%zero] [%at], %inner, %other : memref<2xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
