// A transpose was moved past an elementwise generic without renumbering the linalg.index in its
// body.
// https://github.com/iree-org/iree/pull/22248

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
#id = affine_map<(i, j) -> (i, j)>
func.func @f(%t: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %e = tensor.empty() : tensor<3x2xi32>
  %p = linalg.transpose ins(%t : tensor<2x3xi32>) outs(%e : tensor<3x2xi32>) permutation = [1, 0]
  %e2 = tensor.empty() : tensor<3x2xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]} ins(%p : tensor<3x2xi32>) outs(%e2 : tensor<3x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %i = linalg.index 0 : index
    %w = arith.index_cast %i : index to i32
    %s = arith.muli %in, %w : i32
    linalg.yield %s : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

//--- after.mlir
#id = affine_map<(i, j) -> (i, j)>
func.func @f(%t: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %e = tensor.empty() : tensor<3x2xi32>
  %e2 = tensor.empty() : tensor<2x3xi32>
  %g = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x3xi32>) outs(%e2 : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %i = linalg.index 0 : index
    %w = arith.index_cast %i : index to i32
    %s = arith.muli %in, %w : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %r = linalg.transpose ins(%g : tensor<2x3xi32>) outs(%e : tensor<3x2xi32>) permutation = [1, 0]
  return %r : tensor<3x2xi32>
}

//--- good.mlir
#id = affine_map<(i, j) -> (i, j)>
func.func @f(%t: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %e = tensor.empty() : tensor<3x2xi32>
  %e2 = tensor.empty() : tensor<2x3xi32>
  %g = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x3xi32>) outs(%e2 : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %i = linalg.index 1 : index
    %w = arith.index_cast %i : index to i32
    %s = arith.muli %in, %w : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %r = linalg.transpose ins(%g : tensor<2x3xi32>) outs(%e : tensor<3x2xi32>) permutation = [1, 0]
  return %r : tensor<3x2xi32>
}
