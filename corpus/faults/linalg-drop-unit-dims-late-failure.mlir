// MLIR: 22.1.8
// Cause: Operands are collapsed one by one, and those stay when a later one has a layout.
// Argument: Its source.
// Pattern: DropUnitDims
// Kind: broken-contract
// Root: linalg.generic
// Ops: linalg.generic
// Options: --patterns linalg.fold_unit_extent_dims_via_slices
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32, strided<[?]>>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : memref<1xi32>) outs(%arg1 : memref<1xi32, strided<[?]>>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  }
  return
}
