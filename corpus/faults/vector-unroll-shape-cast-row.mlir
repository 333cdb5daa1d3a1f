// MLIR: 22.1.8
// Cause: A tile is read from one row of the source, although it may run into the next.
// Argument: MLIR's verifier.
// Pattern: UnrollShapeCastPattern
// Kind: invalid-ir
// Root: vector.shape_cast
// Ops: vector.shape_cast
// Needs: 'vector\.extract_strided_slice' op expected sum\(offsets, sizes\) dimension
// Options: --patterns vector.unroll/UnrollShapeCastPattern --once
func.func @f(%arg0: vector<2x3xi64>) {
  %0 = vector.shape_cast %arg0 : vector<2x3xi64> to vector<6xi64>
  return
}
