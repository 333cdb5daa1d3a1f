// MLIR: 22.1.8
// Cause: A dynamic unpack becomes a `collapse_shape`, although its destination may be shorter.
// Pattern: SimplifyUnPackToCollapseShape
// Kind: wrong-shape
// Root: linalg.unpack
// Ops: linalg.unpack
// Readings: unpack-padding
// Options: --patterns simplify_pack_unpack
func.func @f(%packed: tensor<?x3xi32>, %dest: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [3] into %dest : tensor<?x3xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
