// The multiply-by-one pattern matches the i1 constant true, which is -1 when signed, so the high
// half is wrong.
// https://github.com/llvm/llvm-project/issues/88732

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
func.func @f(%x: i1) -> (i1, i1) {
  %t = arith.constant true
  %lo, %hi = arith.mulsi_extended %x, %t : i1
  return %lo, %hi : i1, i1
}

//--- after.mlir
func.func @f(%arg0: i1) -> (i1, i1) {
  %false = arith.constant false
  %0 = arith.cmpi slt, %arg0, %false : i1
  return %arg0, %0 : i1, i1
}

//--- good.mlir
func.func @f(%x: i1) -> (i1, i1) {
  %no = arith.constant false
  return %x, %no : i1, i1
}
