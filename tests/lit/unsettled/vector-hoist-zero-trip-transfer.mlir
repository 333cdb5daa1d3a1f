// A read is hoisted from a loop that may not run; 22 still does so by default.
// https://github.com/llvm/llvm-project/pull/112752

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "new-ub"
// AFTER-DAG: "depends_on": ["transfer-bounds"]

//--- before.mlir
func.func @f(%buf: memref<?xi32>, %trips: index) -> vector<2xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %init = arith.constant dense<1> : vector<2xi32>
  %r = scf.for %i = %zero to %trips step %one iter_args(%s = %init) -> vector<2xi32> {
    %v = vector.transfer_read %buf[%one], %pad {in_bounds = [true]} : memref<?xi32>, vector<2xi32>
    %t = arith.addi %s, %v : vector<2xi32>
    scf.yield %t : vector<2xi32>
  }
  return %r : vector<2xi32>
}

//--- after.mlir
func.func @f(%arg0: memref<?xi32>, %arg1: index) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %cst = arith.constant dense<1> : vector<2xi32>
  %0 = vector.transfer_read %arg0[%c1], %c0_i32 {in_bounds = [true]} : memref<?xi32>, vector<2xi32>
  %1 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %cst) -> (vector<2xi32>) {
    %2 = arith.addi %arg3, %0 : vector<2xi32>
    scf.yield %2 : vector<2xi32>
  }
  return %1 : vector<2xi32>
}
