// MLIR: 22.1.8
// Cause: A contraction inside `vector.mask` gets its transposes in the mask's region.
// Argument: MLIR's verifier.
// Pattern: CanonicalizeContractMatmulToMMT
// Kind: invalid-ir
// Root: vector.contract
// Ops: vector.mask vector.contract
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns prepare_vector_to_mma/CanonicalizeContractMatmulToMMT --once
func.func @f(%arg0: vector<1x1xi1>, %arg1: vector<1x1x1xi1>) {
  %0 = vector.mask %arg1 { vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg0 : vector<1x1xi1>, vector<1x1xi1> into vector<1x1xi1> } : vector<1x1x1xi1> -> vector<1x1xi1>
  return
}
