// An output_shape operand given for a static result dimension is not consumed, so later extents
// shift; reviewers questioned whether the source should verify.
// https://github.com/iree-org/iree/issues/23427

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "new-poison"
// AFTER-DAG: "depends_on": ["static-size-operand"]

//--- before.mlir
func.func @f(%t: tensor<6xi32>) -> tensor<2x?xi32> {
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %d = tensor.cast %t : tensor<6xi32> to tensor<?xi32>
  %e = tensor.expand_shape %d [[0, 1]] output_shape [%two, %three] : tensor<?xi32> into tensor<2x?xi32>
  return %e : tensor<2x?xi32>
}

//--- after.mlir
func.func @f(%arg0: tensor<6xi32>) -> tensor<2x?xi32> {
  %cast = tensor.cast %arg0 : tensor<6xi32> to tensor<?xi32>
  %cast_0 = tensor.cast %cast : tensor<?xi32> to tensor<4xi32>
  %expanded = tensor.expand_shape %cast_0 [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %cast_1 = tensor.cast %expanded : tensor<2x2xi32> to tensor<2x?xi32>
  return %cast_1 : tensor<2x?xi32>
}
