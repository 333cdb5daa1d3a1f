// MLIR: 22.1.8
// Cause: The empty destination is rebuilt in front of the generic, although its sizes may be
//   defined later.
// Argument: MLIR's verifier.
// Pattern: BubbleUpPackOpThroughGenericOpPattern
// Kind: invalid-ir
// Root: linalg.pack
// Ops: linalg.generic tensor.empty linalg.pack
// Needs: operand #\d+ does not dominate this use
// Options: --patterns bubble_pack_un_pack/BubbleUpPackOpThroughGenericOpPattern --once
func.func @f(%arg0: tensor<1xi1>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<1xi1>) outs(%arg0 : tensor<1xi1>) {
  ^bb0(%in: i1, %out: i1):
    linalg.yield %in : i1
  } -> tensor<1xi1>
  %c0 = arith.constant 0 : index
  %1 = tensor.empty(%c0) : tensor<?x1xi1>
  %pack = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [1] into %1 : tensor<1xi1> -> tensor<?x1xi1>
  return
}
