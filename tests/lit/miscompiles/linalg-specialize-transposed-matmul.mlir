// A generic with a transposed right operand becomes a plain linalg.matmul without its indexing
// maps.
// https://github.com/llvm/llvm-project/pull/181387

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
#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (j, k)>
#c = affine_map<(i, j, k) -> (i, j)>
func.func @f(%x: tensor<3x2xi32>, %y: tensor<2x2xi32>, %acc: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = linalg.generic {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"]} ins(%x, %y : tensor<3x2xi32>, tensor<2x2xi32>) outs(%acc : tensor<3x2xi32>) {
  ^bb0(%p: i32, %q: i32, %s: i32):
    %m = arith.muli %p, %q : i32
    %t = arith.addi %s, %m : i32
    linalg.yield %t : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

//--- after.mlir
func.func @f(%arg0: tensor<3x2xi32>, %arg1: tensor<2x2xi32>, %arg2: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<3x2xi32>, tensor<2x2xi32>) outs(%arg2 : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

//--- good.mlir
#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (j, k)>
#c = affine_map<(i, j, k) -> (i, j)>
func.func @f(%x: tensor<3x2xi32>, %y: tensor<2x2xi32>, %acc: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = linalg.matmul indexing_maps = [#a, #b, #c] ins(%x, %y : tensor<3x2xi32>, tensor<2x2xi32>) outs(%acc : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
