// MLIR: 22.1.8
// Cause: The test for a zero destination switches on the defining op of a block argument, which has
//   none.
// Argument: `mlir-opt` crashes too.
// Pattern: FoldAddIntoDest
// Kind: crash
// Root: linalg.add
// Ops: linalg.batch_matmul linalg.add
// Options: --patterns linalg.fold_add_into_dest
func.func @f(%arg0: tensor<1x1x?xi94>, %arg1: tensor<1x1x1xi94>, %arg2: tensor<1x?x1xi94>) -> tensor<1x1x1xi94> {
  %0 = linalg.batch_matmul ins(%arg0, %arg2 : tensor<1x1x?xi94>, tensor<1x?x1xi94>) outs(%arg1 : tensor<1x1x1xi94>) -> tensor<1x1x1xi94>
  %1 = linalg.add ins(%0, %arg1 : tensor<1x1x1xi94>, tensor<1x1x1xi94>) outs(%arg1 : tensor<1x1x1xi94>) -> tensor<1x1x1xi94>
  return %1 : tensor<1x1x1xi94>
}
