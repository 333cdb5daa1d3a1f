// The mask operand of a transfer inside vector.mask is replaced instead of intersected; whether
// both may be present is unspecified.
// https://github.com/llvm/llvm-project/issues/225244

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "wrong-value"
// AFTER-DAG: "depends_on": ["masked-lanes"]

//--- before.mlir
func.func @f(%buf: memref<3xi32>, %outer: vector<3xi1>, %inner: vector<3xi1>) -> vector<3xi32> {
  %zero = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %v = vector.mask %outer { vector.transfer_read %buf[%zero], %pad, %inner {in_bounds = [true]} : memref<3xi32>, vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  return %v : vector<3xi32>
}

//--- after.mlir
func.func @f(%arg0: memref<3xi32>, %arg1: vector<3xi1>, %arg2: vector<3xi1>) -> vector<3xi32> {
  %c0 = arith.constant 0 : index
  %c-1_i32 = arith.constant -1 : i32
  %0 = vector.transfer_read %arg0[%c0], %c-1_i32, %arg1 {in_bounds = [true]} : memref<3xi32>, vector<3xi32>
  return %0 : vector<3xi32>
}
