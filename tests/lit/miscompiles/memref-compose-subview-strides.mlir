// Nested subviews are composed as if every stride were 1.
// https://github.com/llvm/llvm-project/pull/80551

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
func.func @f(%buf: memref<12xi32>) -> i32 {
  %one = arith.constant 1 : index
  %a = memref.subview %buf[1] [5] [2] : memref<12xi32> to memref<5xi32, strided<[2], offset: 1>>
  %b = memref.subview %a[1] [2] [2] : memref<5xi32, strided<[2], offset: 1>> to memref<2xi32, strided<[4], offset: 3>>
  %r = memref.load %b[%one] : memref<2xi32, strided<[4], offset: 3>>
  return %r : i32
}

//--- after.mlir
func.func @f(%arg0: memref<12xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg0[2] [2] [1] : memref<12xi32> to memref<2xi32, strided<[1], offset: 2>>
  %0 = memref.load %subview[%c1] : memref<2xi32, strided<[1], offset: 2>>
  return %0 : i32
}

//--- good.mlir
func.func @f(%arg0: memref<12xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg0[3] [2] [4] : memref<12xi32> to memref<2xi32, strided<[4], offset: 3>>
  %0 = memref.load %subview[%c1] : memref<2xi32, strided<[4], offset: 3>>
  return %0 : i32
}
