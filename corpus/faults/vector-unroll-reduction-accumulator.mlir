// MLIR: 22.1.8
// Cause: The unrolled reduction leaves out the accumulator.
// Pattern: UnrollReductionPattern
// Kind: wrong-value
// Root: vector.reduction
// Ops: vector.reduction
// Options: --patterns vector.unroll
func.func @f(%v: vector<4xi32>, %acc: i32) -> i32 {
  %r = vector.reduction <add>, %v, %acc : vector<4xi32> into i32
  return %r : i32
}
