// unpack(pack(x)) folds to x when the types match, although a dynamic destination may be shorter
// than x; the unpack documentation both allows that and calls it undefined.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "wrong-shape"
// AFTER-DAG: "depends_on": ["unpack-padding"]

//--- before.mlir
func.func @f(%t: tensor<?xi32>, %p: tensor<2x3xi32>, %d: tensor<?xi32>, %pad: i32) -> tensor<?xi32> {
  %k = linalg.pack %t inner_dims_pos = [0] inner_tiles = [3] into %p : tensor<?xi32> -> tensor<2x3xi32>
  %r = linalg.unpack %k inner_dims_pos = [0] inner_tiles = [3] into %d : tensor<2x3xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}

//--- after.mlir
func.func @f(%arg0: tensor<?xi32>, %arg1: tensor<2x3xi32>, %arg2: tensor<?xi32>, %arg3: i32) -> tensor<?xi32> {
  return %arg0 : tensor<?xi32>
}
