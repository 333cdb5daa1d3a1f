// A leading unit dimension is dropped from a transfer together with its out-of-bounds check.

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "new-ub"
// AFTER-DAG: "depends_on": []

//--- before.mlir
func.func @f(%buf: memref<4x3xi32>, %row: index) -> vector<1x3xi32> {
  %zero = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %top = memref.subview %buf[0, 0] [2, 3] [1, 1] : memref<4x3xi32> to memref<2x3xi32, strided<[3, 1]>>
  %v = vector.transfer_read %top[%row, %zero], %pad {in_bounds = [false, true]} : memref<2x3xi32, strided<[3, 1]>>, vector<1x3xi32>
  return %v : vector<1x3xi32>
}

//--- after.mlir
func.func @f(%arg0: memref<4x3xi32>, %arg1: index) -> vector<1x3xi32> {
  %c0 = arith.constant 0 : index
  %c-1_i32 = arith.constant -1 : i32
  %subview = memref.subview %arg0[0, 0] [2, 3] [1, 1] : memref<4x3xi32> to memref<2x3xi32, strided<[3, 1]>>
  %0 = vector.transfer_read %subview[%arg1, %c0], %c-1_i32 {in_bounds = [true]} : memref<2x3xi32, strided<[3, 1]>>, vector<3xi32>
  %1 = vector.broadcast %0 : vector<3xi32> to vector<1x3xi32>
  return %1 : vector<1x3xi32>
}
