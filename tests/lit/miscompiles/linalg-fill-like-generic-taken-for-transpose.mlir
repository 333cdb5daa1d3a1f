// A generic whose body is a lone yield is taken for a transpose and folded into the pack, whatever
// value it yields.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "wrong-value"
// AFTER-DAG: "depends_on": []
// RUN: %exits 0 mlir-assay check %t/before.mlir %t/good.mlir --json \
// RUN:   | FileCheck %s --check-prefix=GOOD
// GOOD-DAG: "verdict": "proved"

//--- before.mlir
func.func @f(%t: tensor<2x2xi32>, %k: i32, %d: tensor<2x1x2xi32>) -> tensor<2x1x2xi32> {
  %e = tensor.empty() : tensor<2x2xi32>
  %g = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %k : i32
  } -> tensor<2x2xi32>
  %r = linalg.pack %g inner_dims_pos = [1] inner_tiles = [2] into %d : tensor<2x2xi32> -> tensor<2x1x2xi32>
  return %r : tensor<2x1x2xi32>
}

//--- after.mlir
func.func @f(%arg0: tensor<2x2xi32>, %arg1: i32, %arg2: tensor<2x1x2xi32>) -> tensor<2x1x2xi32> {
  %0 = tensor.empty() : tensor<2x1x2xi32>
  %pack = linalg.pack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<2x2xi32> -> tensor<2x1x2xi32>
  return %pack : tensor<2x1x2xi32>
}

//--- good.mlir
func.func @f(%t: tensor<2x2xi32>, %k: i32, %d: tensor<2x1x2xi32>) -> tensor<2x1x2xi32> {
  %r = linalg.fill ins(%k : i32) outs(%d : tensor<2x1x2xi32>) -> tensor<2x1x2xi32>
  return %r : tensor<2x1x2xi32>
}
