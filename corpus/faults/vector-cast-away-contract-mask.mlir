// MLIR: 22.1.8
// Cause: The mask loses its first dimension, although the dimension that is dropped may be another.
// Argument: MLIR's verifier.
// Pattern: CastAwayContractionLeadingOneDim
// Kind: invalid-ir
// Root: vector.contract
// Ops: vector.mask vector.contract
// Needs: 'vector\.mask' op expects a 'vector
// Options: --patterns vector.cast_away_vector_leading_one_dim/CastAwayContractionLeadingOneDim --once
func.func @f(%arg0: vector<2x1xi8>, %arg1: vector<1x1xi8>, %arg2: vector<1x2xi8>, %arg3: vector<2x1x1xi1>) {
  %0 = vector.mask %arg3 { vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d1, d0)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2x1xi8>, vector<1x1xi8> into vector<1x2xi8> } : vector<2x1x1xi1> -> vector<1x2xi8>
  return
}
