// MLIR: 22.1.8
// Cause: The unpack of a pack folds to the source, although a dynamic destination may be shorter.
// Pattern: @linalg.unpack
// Kind: wrong-shape
// Root: linalg.unpack
// Ops: linalg.pack linalg.unpack
// Readings: unpack-padding
// Options: --patterns canonicalization
func.func @f(%t: tensor<?xi32>, %packed: tensor<?x3xi32>, %dest: tensor<?xi32>) -> tensor<?xi32> {
  %tiles = linalg.pack %t inner_dims_pos = [0] inner_tiles = [3] into %packed : tensor<?xi32> -> tensor<?x3xi32>
  %r = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [3] into %dest : tensor<?x3xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
