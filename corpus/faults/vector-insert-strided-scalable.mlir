// MLIR: 22.1.8
// Cause: A scalable leading dimension is unrolled to its least size, so the later rows are not
//   inserted.
// Pattern: ConvertSameRankInsertStridedSliceIntoShuffle
// Kind: wrong-value
// Root: vector.insert_strided_slice
// Ops: vector.insert_strided_slice
// Needs: vector<[^>]*\[\d
// Options: --patterns vector.lower_strided_slices
func.func @f(%v: vector<[2]x1xi32>, %dest: vector<[2]x2xi32>) -> vector<[2]x2xi32> {
  %r = vector.insert_strided_slice %v, %dest {offsets = [0, 0], strides = [1, 1]} : vector<[2]x1xi32> into vector<[2]x2xi32>
  return %r : vector<[2]x2xi32>
}
