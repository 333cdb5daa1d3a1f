// MLIR: 22.1.8
// Cause: A tile's offset is subtracted from the bound before clamping, so a very negative bound
//   wraps to a large one.
// Pattern: UnrollCreateMaskPattern
// Kind: wrong-value
// Root: vector.create_mask
// Ops: vector.create_mask
// Options: --patterns vector.unroll
func.func @f(%n: index) -> vector<4xi1> {
  %r = vector.create_mask %n : vector<4xi1>
  return %r : vector<4xi1>
}
