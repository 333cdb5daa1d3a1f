// The trailing unit dimension is dropped along with its index, although that index may be out of
// bounds and should then give padding.
// https://github.com/llvm/llvm-project/pull/94904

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
func.func @f(%buf: memref<5x1xi32>, %col: index) -> vector<3x1xi32> {
  %one = arith.constant 1 : index
  %pad = arith.constant -7 : i32
  %v = vector.transfer_read %buf[%one, %col], %pad {in_bounds = [true, false]} : memref<5x1xi32>, vector<3x1xi32>
  return %v : vector<3x1xi32>
}

//--- after.mlir
func.func @f(%arg0: memref<5x1xi32>, %arg1: index) -> vector<3x1xi32> {
  %c1 = arith.constant 1 : index
  %c-7_i32 = arith.constant -7 : i32
  %subview = memref.subview %arg0[0, 0] [5, 1] [1, 1] : memref<5x1xi32> to memref<5xi32>
  %0 = vector.transfer_read %subview[%c1], %c-7_i32 {in_bounds = [true]} : memref<5xi32>, vector<3xi32>
  %1 = vector.shape_cast %0 : vector<3xi32> to vector<3x1xi32>
  return %1 : vector<3x1xi32>
}

//--- good.mlir
func.func @f(%buf: memref<5x1xi32>, %col: index) -> vector<3x1xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pad = arith.constant -7 : i32
  %pads = arith.constant dense<-7> : vector<3x1xi32>
  %v = vector.transfer_read %buf[%one, %zero], %pad {in_bounds = [true, true]} : memref<5x1xi32>, vector<3x1xi32>
  %inside = arith.cmpi eq, %col, %zero : index
  %r = arith.select %inside, %v, %pads : vector<3x1xi32>
  return %r : vector<3x1xi32>
}
