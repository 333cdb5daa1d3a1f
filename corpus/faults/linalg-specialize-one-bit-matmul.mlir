// MLIR: 22.1.8
// Cause: A generic that sums `i1` products with `addi` becomes a matmul, which sums them with
//   `ori`.
// Pattern: LinalgSpecializationPattern
// Kind: wrong-value
// Root: linalg.generic
// Ops: linalg.generic arith.muli arith.addi
// Needs: i1\b
// Options: --patterns linalg.specialize
func.func @f(%a: tensor<2x2xi1>, %b: tensor<2x2xi1>, %acc: tensor<2x2xi1>) -> tensor<2x2xi1> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%a, %b : tensor<2x2xi1>, tensor<2x2xi1>) outs(%acc : tensor<2x2xi1>) {
  ^bb0(%x: i1, %y: i1, %out: i1):
    %product = arith.muli %x, %y : i1
    %sum = arith.addi %out, %product : i1
    linalg.yield %sum : i1
  } -> tensor<2x2xi1>
  return %r : tensor<2x2xi1>
}

// -----

// Pattern: LinalgSpecializationPattern
// Kind: wrong-memory
// Root: linalg.generic
// Ops: linalg.generic arith.muli arith.addi
// Needs: i1\b
// Options: --patterns linalg.specialize
func.func @f(%arg0: memref<1x1xi1, strided<[?, ?], offset: 1>>, %arg1: memref<1x1xi1>, %arg2: memref<1x1xi1>) {
  linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg2 : memref<1x1xi1, strided<[?, ?], offset: 1>>, memref<1x1xi1>) outs(%arg1 : memref<1x1xi1>) {
  ^bb0(%in: i1, %in_0: i1, %out: i1):
    %0 = arith.muli %in, %in_0 : i1
    %1 = arith.addi %out, %0 : i1
    linalg.yield %1 : i1
  }
  return
}
