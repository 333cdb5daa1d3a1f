// MLIR: 22.1.8
// Cause: A scalable parallel dimension is unrolled to its least size, so the later rows are not
//   computed.
// Pattern: ContractionOpLowering
// Kind: wrong-value
// Root: vector.contract
// Ops: vector.contract
// Needs: vector<[^>]*\[\d
// Options: --patterns 'vector.lower_contraction{lowering_strategy=dot}'
func.func @f(%a: vector<[2]x1x1xi32>, %b: vector<1x1xi32>, %acc: vector<[2]x1xi32>) -> vector<[2]x1xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (j, k, i)>, affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %a, %b, %acc : vector<[2]x1x1xi32>, vector<1x1xi32> into vector<[2]x1xi32>
  return %r : vector<[2]x1xi32>
}
