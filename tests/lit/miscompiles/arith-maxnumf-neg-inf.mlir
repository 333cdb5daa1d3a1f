// maxnumf(x, -inf) folds to x, but for a NaN x the result must be -inf.
// https://github.com/llvm/llvm-project/issues/114594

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
func.func @f(%x: f64) -> f64 {
  %low = arith.constant 0xFFF0000000000000 : f64
  %r = arith.maxnumf %x, %low : f64
  return %r : f64
}

//--- after.mlir
func.func @f(%arg0: f64) -> f64 {
  return %arg0 : f64
}

//--- good.mlir
func.func @f(%x: f64) -> f64 {
  %low = arith.constant 0xFFF0000000000000 : f64
  %nan = arith.cmpf uno, %x, %x : f64
  %r = arith.select %nan, %low, %x : f64
  return %r : f64
}
