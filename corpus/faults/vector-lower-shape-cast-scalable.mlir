// MLIR: 22.1.8
// Cause: Pieces of the smaller trailing size are moved, although it may not divide the other.
// Argument: MLIR's verifier.
// Pattern: ScalableShapeCastOpRewritePattern
// Kind: invalid-ir
// Root: vector.shape_cast
// Ops: vector.shape_cast
// Needs: 'vector\.scalable\.insert' op failed to verify that position is a multiple of the source length\.
// Options: --patterns vector.lower_shape_cast/ScalableShapeCastOpRewritePattern --once
func.func @f(%arg0: vector<3x[2]xi128>) {
  %0 = vector.shape_cast %arg0 : vector<3x[2]xi128> to vector<2x[3]xi128>
  return
}
