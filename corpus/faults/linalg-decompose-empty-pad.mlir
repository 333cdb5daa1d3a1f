// MLIR: 22.1.8
// Cause: The source is inserted into a tensor of size 0, where the verifier allows no offset.
// Argument: MLIR's verifier.
// Pattern: DecomposePadOpPattern
// Kind: invalid-ir
// Root: tensor.pad
// Ops: tensor.pad
// Needs: 0 >= 0
// Options: --patterns linalg.decompose_pad
func.func @f(%arg0: i32, %arg1: tensor<0x?xi32>, %arg2: index) -> tensor<0x?xi32> {
  %padded = tensor.pad %arg1 low[0, 0] high[%arg2, 0] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %arg0 : i32
  } : tensor<0x?xi32> to tensor<0x?xi32>
  return %padded : tensor<0x?xi32>
}
