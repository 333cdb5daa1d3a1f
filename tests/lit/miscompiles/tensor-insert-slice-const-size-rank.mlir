// After folding a constant size the source type is re-inferred by dropping the leading unit
// dimension instead of the one the op dropped, so the source is cast to a shape it does not have.
// https://github.com/llvm/llvm-project/pull/217361

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "new-poison"
// AFTER-DAG: "depends_on": []
// RUN: %exits 0 mlir-assay check %t/before.mlir %t/good.mlir --json \
// RUN:   | FileCheck %s --check-prefix=GOOD
// GOOD-DAG: "verdict": "proved"

//--- before.mlir
func.func @f(%s: tensor<1x?x?xi32>, %d: tensor<2x3x2x4xi32>, %n: index) -> tensor<2x3x2x4xi32> {
  %three = arith.constant 3 : index
  %r = tensor.insert_slice %s into %d[0, 0, 1, 0] [1, %n, 1, %three] [1, 1, 1, 1] : tensor<1x?x?xi32> into tensor<2x3x2x4xi32>
  return %r : tensor<2x3x2x4xi32>
}

//--- after.mlir
func.func @f(%arg0: tensor<1x?x?xi32>, %arg1: tensor<2x3x2x4xi32>, %arg2: index) -> tensor<2x3x2x4xi32> {
  %cast = tensor.cast %arg0 : tensor<1x?x?xi32> to tensor<?x1x3xi32>
  %inserted_slice = tensor.insert_slice %cast into %arg1[0, 0, 1, 0] [1, %arg2, 1, 3] [1, 1, 1, 1] : tensor<?x1x3xi32> into tensor<2x3x2x4xi32>
  return %inserted_slice : tensor<2x3x2x4xi32>
}

//--- good.mlir
func.func @f(%s: tensor<1x?x?xi32>, %d: tensor<2x3x2x4xi32>, %n: index) -> tensor<2x3x2x4xi32> {
  %c = tensor.cast %s : tensor<1x?x?xi32> to tensor<1x?x3xi32>
  %r = tensor.insert_slice %c into %d[0, 0, 1, 0] [1, %n, 1, 3] [1, 1, 1, 1] : tensor<1x?x3xi32> into tensor<2x3x2x4xi32>
  return %r : tensor<2x3x2x4xi32>
}
