// Pattern: SimplifyUnPackToCollapseShape
// Kind: wrong-shape
// Readings: unpack-padding
// Options: --patterns simplify_pack_unpack
// Cause: A dynamic unpack becomes a `collapse_shape`, although its destination may be shorter.
// Confirmed: mlir-runner
func.func @f(%packed: tensor<?x3xi32>, %dest: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [3] into %dest : tensor<?x3xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
