// Pattern: UnrollCreateMaskPattern
// Kind: wrong-value
// Options: --patterns vector.unroll
// Cause: A tile's offset is subtracted from the bound before clamping, so a very negative bound
//   wraps to a large one.
// Confirmed: mlir-runner
func.func @f(%n: index) -> vector<4xi1> {
  %r = vector.create_mask %n : vector<4xi1>
  return %r : vector<4xi1>
}
