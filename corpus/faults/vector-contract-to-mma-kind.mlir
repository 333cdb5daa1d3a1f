// MLIR: 22.1.8
// Cause: The contraction that is prepared for the GPU adds, whatever its combining kind was.
// Argument: The `kind` attribute names the combining op, and the result has `add` for `maxsi`.
// Pattern: PrepareContractToGPUMMA
// Kind: wrong-value
// Root: vector.contract
// Ops: vector.contract
// Needs: #vector\.kind<(?!add>)
// Options: --patterns 'prepare_vector_to_mma{nvgpu=false}'
func.func @f(%a: vector<2x2xi32>, %b: vector<2x2xi32>, %acc: vector<2x2xi32>) -> vector<2x2xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>} %a, %b, %acc : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
  return %r : vector<2x2xi32>
}
