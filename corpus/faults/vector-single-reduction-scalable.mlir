// MLIR: 22.1.8
// Cause: A reduction of `vector<[1]>` is taken to have one element.
// Pattern: ElideSingleElementReduction
// Kind: wrong-value
// Root: vector.reduction
// Ops: vector.reduction
// Needs: vector<[^>]*\[\d
// Options: --patterns canonicalization
func.func @f(%v: vector<[1]xi32>) -> i32 {
  %r = vector.reduction <add>, %v : vector<[1]xi32> into i32
  return %r : i32
}
