// MLIR: 22.1.8
// Cause: A write is dropped as overwritten, although the later write is inside `vector.mask`.
// Pattern: FoldWaw
// Kind: wrong-value
// Root: vector.transfer_write
// Ops: vector.transfer_write vector.mask vector.transfer_write
// Options: --patterns canonicalization
func.func @f(%a: vector<2xi32>, %b: vector<2xi32>, %t: tensor<3xi32>, %mask: vector<2xi1>) -> tensor<3xi32> {
  %zero = arith.constant 0 : index
  %first = vector.transfer_write %a, %t[%zero] {in_bounds = [true]} : vector<2xi32>, tensor<3xi32>
  %r = vector.mask %mask { vector.transfer_write %b, %first[%zero] {in_bounds = [true]} : vector<2xi32>, tensor<3xi32> } : vector<2xi1> -> tensor<3xi32>
  return %r : tensor<3xi32>
}
