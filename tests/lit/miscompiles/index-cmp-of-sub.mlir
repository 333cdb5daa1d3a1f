// (a - b) cmp 0 becomes a cmp b for ordered predicates, which is wrong when the subtraction wraps.
// https://github.com/llvm/llvm-project/issues/216042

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
func.func @f(%a: index, %b: index) -> i1 {
  %zero = index.constant 0
  %d = index.sub %a, %b
  %r = index.cmp ugt(%d, %zero)
  return %r : i1
}

//--- after.mlir
func.func @f(%arg0: index, %arg1: index) -> i1 {
  %0 = index.cmp ugt(%arg0, %arg1)
  return %0 : i1
}

//--- good.mlir
func.func @f(%a: index, %b: index) -> i1 {
  %r = index.cmp ne(%a, %b)
  return %r : i1
}
