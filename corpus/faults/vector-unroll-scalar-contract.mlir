// MLIR: 22.1.8
// Cause: The result of a contraction is taken for a vector, although it may be a scalar.
// Argument: `check` alone.
// Pattern: UnrollContractionPattern
// Kind: crash
// Root: vector.contract
// Ops: vector.contract
// Options: --patterns 'vector.unroll{size=1}/UnrollContractionPattern' --once
func.func @f(%arg0: vector<2xi16>, %arg1: i16) {
  %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg1 : vector<2xi16>, vector<2xi16> into i16
  return
}
