// A dynamic unpack becomes collapse_shape although its destination may be shorter than the packed
// data; the unpack documentation both allows that and calls it undefined.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "wrong-shape"
// AFTER-DAG: "depends_on": ["unpack-padding"]

//--- before.mlir
func.func @f(%p: tensor<?x3xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [3] into %d : tensor<?x3xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}

//--- after.mlir
func.func @f(%arg0: tensor<?x3xi32>, %arg1: tensor<?xi32>) -> tensor<?xi32> {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x3xi32> into tensor<?xi32>
  return %collapsed : tensor<?xi32>
}
