// MLIR: 22.1.8
// Cause: A scalable slice is unrolled to its least size, so the later lanes become 0.
// Argument: With a `vscale` of 2, the slice has a second lane.
// Pattern: Convert1DExtractStridedSliceIntoExtractInsertChain
// Kind: wrong-value
// Root: vector.extract_strided_slice
// Ops: vector.extract_strided_slice
// Needs: vector<[^>]*\[\d
// Options: --patterns vector.strided_slice_to_extracts/Convert1DExtractStridedSliceIntoExtractInsertChain --once
func.func @f(%arg0: vector<[1]xf32>) -> vector<[1]xf32> {
  %0 = vector.extract_strided_slice %arg0 {offsets = [0], sizes = [1], strides = [1]} : vector<[1]xf32> to vector<[1]xf32>
  return %0 : vector<[1]xf32>
}
