// RUN: %exits 2 mlir-assay apply %s --transform 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: %exits 2 mlir-assay apply %s --transform --load %build/tests/plugins/faulty.so 2>&1 | FileCheck %s --check-prefix=CYCLE
// RUN: %exits 1 mlir-assay check %s --transform --load %build/tests/plugins/faulty.so | FileCheck %s

// CHECK: @circles: refuted: no-convergence in Mark -> Unmark
func.func @circles(%a: i8, %b: i8) -> i8 {
  %r = arith.minui %a, %b : i8
  return %r : i8
}

// The script fails on the first function, and is run again without it.
// CHECK: @wrong: refuted: wrong-value in SubtractAsAdd
func.func @wrong(%a: i8, %b: i8) -> i8 {
  %r = arith.subi %a, %b : i8
  return %r : i8
}

// CHECK: @bystander: unchanged
func.func @bystander(%a: i8) -> i8 {
  return %a : i8
}

transform.sequence failures(propagate) {
^bb0(%functions: !transform.op<"func.func">):
  // CYCLE: sets.mlir:[[@LINE+1]]:3: error: in @circles, the rewrite goes round in a cycle: Mark -> Unmark
  transform.apply_patterns to %functions {
    // UNKNOWN: sets.mlir:[[@LINE+1]]:5: error: {{.*}}'no-convergence'
    transform.apply_patterns.assay "no-convergence"
  } : !transform.op<"func.func">
  transform.apply_patterns to %functions {
    transform.apply_patterns.assay "wrong-value"
  } : !transform.op<"func.func">
}
