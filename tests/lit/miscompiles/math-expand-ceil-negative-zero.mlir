// The expansion ends by adding +0.0, which turns a result of -0.0 into +0.0.
// https://github.com/llvm/llvm-project/issues/218111

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "new-poison"
// AFTER-DAG: "depends_on": []
// RUN: %exits 0 mlir-assay check %t/before.mlir %t/good.mlir --json \
// RUN:   | FileCheck %s --check-prefix=GOOD
// GOOD-DAG: "verdict": "proved"

//--- before.mlir
func.func @f(%x: f32) -> f32 {
  %r = math.ceil %x : f32
  return %r : f32
}

//--- after.mlir
func.func @f(%arg0: f32) -> f32 {
  %cst = arith.constant 1.000000e+00 : f32
  %cst_0 = arith.constant 0.000000e+00 : f32
  %0 = arith.fptosi %arg0 : f32 to i64
  %1 = arith.sitofp %0 : i64 to f32
  %2 = math.copysign %1, %arg0 : f32
  %3 = arith.cmpf ogt, %arg0, %2 : f32
  %4 = arith.select %3, %cst, %cst_0 : f32
  %5 = arith.addf %2, %4 : f32
  return %5 : f32
}

//--- good.mlir
func.func @f(%x: f32) -> f32 {
  %n = arith.negf %x : f32
  %d = math.floor %n : f32
  %r = arith.negf %d : f32
  return %r : f32
}
