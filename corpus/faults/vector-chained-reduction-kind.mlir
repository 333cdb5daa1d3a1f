// Pattern: ChainedReduction
// Kind: wrong-value
// Options: --patterns vector.fold_chained_reductions
// Cause: Two reductions are merged into one sum, although the first is no sum.
// Confirmed: mlir-runner
func.func @f(%a: vector<2xi32>, %b: vector<2xi32>, %acc: i32) -> i32 {
  %first = vector.reduction <mul>, %a, %acc : vector<2xi32> into i32
  %r = vector.reduction <add>, %b, %first : vector<2xi32> into i32
  return %r : i32
}
