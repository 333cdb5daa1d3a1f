// The pack of a splat constant folds to a splat without regard to the padding value; the linked
// fix compares constant padding values only, and a run-time one is still ignored.
// https://github.com/llvm/llvm-project/pull/87296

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
func.func @f(%pad: i32, %d: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %c = arith.constant dense<7> : tensor<4xi32>
  %r = linalg.pack %c padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [3] into %d : tensor<4xi32> -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

//--- after.mlir
func.func @f(%arg0: i32, %arg1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %cst = arith.constant dense<7> : tensor<2x3xi32>
  return %cst : tensor<2x3xi32>
}

//--- good.mlir
func.func @f(%pad: i32, %d: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %c = arith.constant 7 : i32
  %r = tensor.from_elements %c, %c, %c, %c, %pad, %pad : tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
