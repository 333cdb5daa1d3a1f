// An invariant store is hoisted out of a loop that never runs.
// https://github.com/llvm/llvm-project/pull/189165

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
func.func @f(%buf: memref<2xi32>, %v: i32) -> i32 {
  affine.for %i = 3 to 3 {
    affine.store %v, %buf[1] : memref<2xi32>
  }
  %at = arith.constant 1 : index
  %seen = memref.load %buf[%at] : memref<2xi32>
  return %seen : i32
}

//--- after.mlir
func.func @f(%arg0: memref<2xi32>, %arg1: i32) -> i32 {
  affine.store %arg1, %arg0[1] : memref<2xi32>
  affine.for %arg2 = 3 to 3 {
  }
  %c1 = arith.constant 1 : index
  %0 = memref.load %arg0[%c1] : memref<2xi32>
  return %0 : i32
}

//--- good.mlir
func.func @f(%buf: memref<2xi32>, %v: i32) -> i32 {
  %at = arith.constant 1 : index
  %seen = memref.load %buf[%at] : memref<2xi32>
  return %seen : i32
}
