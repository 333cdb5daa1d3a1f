// MLIR: 22.1.8
// Cause: A tile beyond the mask in one dimension keeps its sizes in the others, where all must then
//   be 0.
// Argument: MLIR's verifier.
// Pattern: UnrollConstantMaskPattern
// Kind: invalid-ir
// Root: vector.constant_mask
// Ops: vector.constant_mask
// Needs: 'vector\.constant_mask' op expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim
// Options: --patterns 'vector.unroll{size=1}/UnrollConstantMaskPattern' --once
func.func @f() {
  %0 = vector.constant_mask [1, 1] : vector<1x2xi1>
  return
}
