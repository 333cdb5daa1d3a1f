// Pattern: ElideSingleElementReduction
// Kind: wrong-value
// Options: --patterns canonicalization
// Cause: A reduction of `vector<[1]>` is taken to have one element.
// Confirmed: mlir-runner
func.func @f(%v: vector<[1]xi32>) -> i32 {
  %r = vector.reduction <add>, %v : vector<[1]xi32> into i32
  return %r : i32
}
