// MLIR: 22.1.8
// Cause: A dynamic size of an untiled dimension is passed as if it were static.
// Argument: MLIR's verifier.
// Pattern: DecomposeOuterUnitDimsPackOpPattern
// Kind: invalid-ir
// Root: linalg.pack
// Ops: linalg.pack
// Needs: expected the number of
// Options: --patterns linalg.decompose_pack_unpack/DecomposeOuterUnitDimsPackOpPattern --once
func.func @f(%arg0: tensor<?xindex>) {
  %pack = linalg.pack %arg0 inner_dims_pos = [] inner_tiles = [] into %arg0 : tensor<?xindex> -> tensor<?xindex>
  return
}
