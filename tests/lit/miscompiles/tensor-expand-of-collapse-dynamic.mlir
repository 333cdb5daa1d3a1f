// expand_shape(collapse_shape) folds to its source whenever the types match, ignoring that
// output_shape may split the dynamic extents differently.
// https://github.com/llvm/llvm-project/pull/94631

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "wrong-shape"
// AFTER-DAG: "depends_on": []
// RUN: %exits 0 mlir-assay check %t/before.mlir %t/good.mlir --json \
// RUN:   | FileCheck %s --check-prefix=GOOD
// GOOD-DAG: "verdict": "proved"

//--- before.mlir
func.func @f(%t: tensor<?x?xi32>, %rows: index, %cols: index) -> tensor<?x?xi32> {
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [%rows, %cols] : tensor<?xi32> into tensor<?x?xi32>
  return %e : tensor<?x?xi32>
}

//--- after.mlir
func.func @f(%t: tensor<?x?xi32>, %rows: index, %cols: index) -> tensor<?x?xi32> {
  return %t : tensor<?x?xi32>
}

//--- good.mlir
func.func @f(%t: tensor<?x?xi32>, %rows: index, %cols: index) -> tensor<?x?xi32> {
  %s = tensor.from_elements %rows, %cols : tensor<2xindex>
  %e = tensor.reshape %t(%s) : (tensor<?x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  return %e : tensor<?x?xi32>
}
