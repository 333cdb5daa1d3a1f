// MLIR: 22.1.8
// Cause: More leading offsets are dropped than the slice has.
// Argument: `check` alone.
// Pattern: CastAwayExtractStridedSliceLeadingOneDim
// Kind: crash
// Root: vector.extract_strided_slice
// Ops: vector.extract_strided_slice
// Options: --patterns vector.cast_away_vector_leading_one_dim/CastAwayExtractStridedSliceLeadingOneDim --once
func.func @f(%arg0: vector<1x1x1x1xindex>) {
  %0 = vector.extract_strided_slice %arg0 {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<1x1x1x1xindex> to vector<1x1x1x1xindex>
  return
}
