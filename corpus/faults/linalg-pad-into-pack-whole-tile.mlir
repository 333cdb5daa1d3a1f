// MLIR: 22.1.8
// Cause: A pad is folded into a pack although it adds a whole tile.
// Argument: MLIR's verifier.
// Pattern: FoldPadWithPackOp
// Kind: invalid-ir
// Root: linalg.pack
// Ops: tensor.pad linalg.pack
// Needs: for the packed domain value
// Options: --patterns fold_into_pack_and_unpack/FoldPadWithPackOp --once
func.func @f(%arg0: i32, %arg1: tensor<5x0xi32>, %arg2: tensor<2x1x2x3xi32>) {
  %padded = tensor.pad %arg1 low[0, 0] high[1, 2] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %arg0 : i32
  } : tensor<5x0xi32> to tensor<6x2xi32>
  %pack = linalg.pack %padded inner_dims_pos = [1, 0] inner_tiles = [2, 3] into %arg2 : tensor<6x2xi32> -> tensor<2x1x2x3xi32>
  return
}
