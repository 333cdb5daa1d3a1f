// Pattern: UnrollReductionPattern
// Kind: wrong-value
// Options: --patterns vector.unroll
// Cause: The unrolled reduction leaves out the accumulator.
// Confirmed: mlir-runner
func.func @f(%v: vector<4xi32>, %acc: i32) -> i32 {
  %r = vector.reduction <add>, %v, %acc : vector<4xi32> into i32
  return %r : i32
}
