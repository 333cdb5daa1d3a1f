// MLIR: 22.1.8
// Cause: `floordivsi` is marked speculatable and the `divsi` that replaces it is not, so neither is
//   the op around it.
// Argument: A generic whose sizes disagree was safe to run, and no longer is.
// Pattern: FloorDivSIOpConverter
// Kind: new-ub
// Root: arith.floordivsi
// Ops: linalg.generic arith.floordivsi
// Readings: speculatable
// Needs: linalg\.
// Options: --patterns arith.expand_ops/FloorDivSIOpConverter --once
func.func @f(%arg0: tensor<?xi4>, %arg1: vector<1xi32>, %arg2: tensor<?xi4>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<?xi4>) outs(%arg2 : tensor<?xi4>) {
  ^bb0(%in: i4, %out: i4):
    %1 = arith.floordivsi %arg1, %arg1 : vector<1xi32>
    linalg.yield %out : i4
  } -> tensor<?xi4>
  return
}
