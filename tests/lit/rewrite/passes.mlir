// RUN: mlir-assay check %s --pass-pipeline 'arith-expand,cse' -v | FileCheck %s
// RUN: mlir-assay apply %s --pass-pipeline 'builtin.module(func.func(arith-expand,cse))' > %t.ours
// RUN: mlir-opt %s --arith-expand --cse | diff - %t.ours

// Dialect conversion does not keep the IR whole between patterns, so its pass is one step.
// CHECK-LABEL: @expanded: proved
// CHECK-NEXT: step 1: pass:arith-expand
// CHECK-NEXT: step 2: pass:cse
func.func @expanded(%a: i8, %b: i8) -> (i8, i8) {
  %x = arith.maxsi %a, %b : i8
  %y = arith.maxsi %a, %b : i8
  return %x, %y : i8, i8
}

// A greedy pass shows its patterns, and the one at fault is blamed.
// RUN: %exits 1 mlir-assay check %s --load %build/tests/plugins/shifts.so --pass-pipeline use-shifts | FileCheck %s --check-prefix=BLAME
// BLAME: @halved: refuted: wrong-value in {{[A-Za-z]+}} on arith.divsi
func.func @halved(%a: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.divsi %a, %two : i32
  return %r : i32
}

// RUN: %exits 3 mlir-assay check %s --pass-pipeline sccp | FileCheck %s --check-prefix=FITTED
// FITTED: @callee: unsupported in pass:sccp{{.*}}fitted to its callers
// RUN: %exits 3 mlir-assay check %s --pass-pipeline inline,symbol-dce | FileCheck %s --check-prefix=GONE
// GONE: @callee: unsupported{{.*}}no function of this name
func.func private @callee(%a: i32) -> i32 {
  return %a : i32
}

func.func @caller() -> i32 {
  %seven = arith.constant 7 : i32
  %r = call @callee(%seven) : (i32) -> i32
  return %r : i32
}

// RUN: %exits 2 mlir-assay check %s --pass-pipeline no-such-pass 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: in the pass pipeline: 'no-such-pass' does not refer to a registered pass
