// A gather from a column subview is rebased on the flattened buffer without the offset of the
// column.
// https://github.com/llvm/llvm-project/pull/195359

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
func.func @f(%buf: memref<4x3xi32>) -> vector<2xi32> {
  %zero = arith.constant 0 : index
  %rows = arith.constant dense<[3, 1]> : vector<2xindex>
  %all = arith.constant dense<true> : vector<2xi1>
  %else = arith.constant dense<-1> : vector<2xi32>
  %col = memref.subview %buf[0, 2] [4, 1] [1, 1] : memref<4x3xi32> to memref<4xi32, strided<[3], offset: 2>>
  %r = vector.gather %col[%zero] [%rows], %all, %else : memref<4xi32, strided<[3], offset: 2>>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}

//--- after.mlir
func.func @f(%arg0: memref<4x3xi32>) -> vector<2xi32> {
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  %true = arith.constant true
  %cst = arith.constant dense<-1> : vector<2xi32>
  %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<4x3xi32> into memref<12xi32>
  %0 = scf.if %true -> (vector<2xi32>) {
    %2 = vector.load %collapse_shape[%c9] : memref<12xi32>, vector<1xi32>
    %3 = vector.extract %2[0] : i32 from vector<1xi32>
    %4 = vector.insert %3, %cst [0] : i32 into vector<2xi32>
    scf.yield %4 : vector<2xi32>
  } else {
    scf.yield %cst : vector<2xi32>
  }
  %1 = scf.if %true -> (vector<2xi32>) {
    %2 = vector.load %collapse_shape[%c3] : memref<12xi32>, vector<1xi32>
    %3 = vector.extract %2[0] : i32 from vector<1xi32>
    %4 = vector.insert %3, %0 [1] : i32 into vector<2xi32>
    scf.yield %4 : vector<2xi32>
  } else {
    scf.yield %0 : vector<2xi32>
  }
  return %1 : vector<2xi32>
}

//--- good.mlir
func.func @f(%buf: memref<4x3xi32>) -> vector<2xi32> {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %a = memref.load %buf[%three, %two] : memref<4x3xi32>
  %b = memref.load %buf[%one, %two] : memref<4x3xi32>
  %r = vector.from_elements %a, %b : vector<2xi32>
  return %r : vector<2xi32>
}
