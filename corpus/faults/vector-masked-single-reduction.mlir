// MLIR: 22.1.8
// Cause: A masked reduction of one element with no accumulator gives that element even if it is
//   masked off.
// Pattern: ElideSingleElementReduction
// Kind: wrong-value
// Root: vector.reduction
// Ops: vector.mask vector.reduction
// Options: --patterns canonicalization
func.func @f(%v: vector<1xi32>, %mask: vector<1xi1>) -> i32 {
  %r = vector.mask %mask { vector.reduction <add>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %r : i32
}
