// MLIR: 22.1.8
// Cause: A rank-0 `linalg.transpose` is built, and its maps need a permutation that is not empty.
// Argument: `check` alone.
// Pattern: DecomposeOuterUnitDimsUnPackOpPattern
// Kind: crash
// Root: linalg.unpack
// Ops: linalg.unpack
// Options: --patterns linalg.decompose_pack_unpack/DecomposeOuterUnitDimsUnPackOpPattern --once
func.func @f(%arg0: tensor<1xi128>) {
  %unpack = linalg.unpack %arg0 inner_dims_pos = [] inner_tiles = [] into %arg0 : tensor<1xi128> -> tensor<1xi128>
  return
}

// -----

// Pattern: SwapTransposeWithBroadcast
// Kind: crash
// Root: linalg.transpose
// Ops: linalg.broadcast linalg.transpose
// Options: --patterns linalg.tiling_canonicalization/SwapTransposeWithBroadcast --once
func.func @f(%arg0: tensor<i69>, %arg1: index, %arg2: tensor<i69>, %arg3: index, %arg4: index, %arg5: tensor<?x?x?xi69>, %arg6: tensor<?x?x?xi69>) {
  %broadcasted = linalg.broadcast ins(%arg2 : tensor<i69>) outs(%arg5 : tensor<?x?x?xi69>) dimensions = [0, 1, 2] 
  %transposed = linalg.transpose ins(%broadcasted : tensor<?x?x?xi69>) outs(%arg6 : tensor<?x?x?xi69>) permutation = [0, 2, 1] 
  return
}
