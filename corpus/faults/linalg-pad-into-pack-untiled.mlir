// MLIR: 22.1.8
// Cause: A pad is folded into a pack, although it pads a dimension that is not tiled.
// Argument: `padding_value` fills only partial tiles; untiled sizes must agree.
// Pattern: FoldPadWithPackOp
// Kind: new-poison
// Root: linalg.pack
// Ops: tensor.pad linalg.pack
// Options: --patterns fold_into_pack_and_unpack
func.func @f(%t: tensor<?x2xi32>, %dest: tensor<?x1x2xi32>) -> tensor<?x1x2xi32> {
  %pad = arith.constant 1 : i32
  %padded = tensor.pad %t low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : i32
  } : tensor<?x2xi32> to tensor<?x2xi32>
  %r = linalg.pack %padded inner_dims_pos = [1] inner_tiles = [2] into %dest : tensor<?x2xi32> -> tensor<?x1x2xi32>
  return %r : tensor<?x1x2xi32>
}
