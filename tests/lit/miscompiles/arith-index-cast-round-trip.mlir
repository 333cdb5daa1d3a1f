// A cast to a narrower integer and back is removed although it truncates.
// https://github.com/llvm/llvm-project/issues/90296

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
func.func @f(%n: index) -> index {
  %narrow = arith.index_cast %n : index to i16
  %r = arith.index_cast %narrow : i16 to index
  return %r : index
}

//--- after.mlir
func.func @f(%arg0: index) -> index {
  return %arg0 : index
}

//--- good.mlir
func.func @f(%n: index) -> index {
  %wide = arith.index_cast %n : index to i64
  %narrow = arith.trunci %wide : i64 to i16
  %r = arith.index_cast %narrow : i16 to index
  return %r : index
}
