// MLIR: 22.1.8
// Cause: Two reductions are merged into one sum, although the first is no sum.
// Pattern: ChainedReduction
// Kind: wrong-value
// Root: vector.reduction
// Ops: vector.reduction vector.reduction
// Needs: vector\.reduction <(?!add>)
// Options: --patterns vector.fold_chained_reductions
func.func @f(%a: vector<2xi32>, %b: vector<2xi32>, %acc: i32) -> i32 {
  %first = vector.reduction <mul>, %a, %acc : vector<2xi32> into i32
  %r = vector.reduction <add>, %b, %first : vector<2xi32> into i32
  return %r : i32
}
