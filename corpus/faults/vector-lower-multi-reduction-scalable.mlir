// MLIR: 22.1.8
// Cause: A scalable parallel dimension is unrolled to its least size, so the later lanes become 0.
// Pattern: TwoDimMultiReductionToReduction
// Kind: wrong-value
// Root: vector.multi_reduction
// Ops: vector.multi_reduction
// Needs: vector<[^>]*\[\d
// Options: --patterns 'vector.lower_multi_reduction{lowering_strategy=innerreduction}/TwoDimMultiReductionToReduction' --once
func.func @f(%arg0: vector<[1]x1xi16>, %arg1: vector<[1]xi16>) -> vector<[1]xi16> {
  %0 = vector.multi_reduction <or>, %arg0, %arg1 [1] : vector<[1]x1xi16> to vector<[1]xi16>
  return %0 : vector<[1]xi16>
}
