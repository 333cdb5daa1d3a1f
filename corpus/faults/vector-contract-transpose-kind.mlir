// MLIR: 22.1.8
// Cause: A contraction that absorbs a transpose adds, whatever its combining kind was.
// Argument: The `kind` attribute names the combining op, and the result has `add` for `maxsi`.
// Pattern: CombineContractABTranspose
// Kind: wrong-value
// Root: vector.contract
// Ops: vector.transpose vector.contract
// Needs: #vector\.kind<(?!add>)
// Options: --patterns vector.reduction_to_contract
func.func @f(%a: vector<2x2xi32>, %b: vector<2x2xi32>, %acc: vector<2x2xi32>) -> vector<2x2xi32> {
  %t = vector.transpose %a, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>} %t, %b, %acc : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
  return %r : vector<2x2xi32>
}
