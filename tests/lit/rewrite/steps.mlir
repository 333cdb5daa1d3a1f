// All that the greedy driver does is a step with a name, in a pass as well.
// RUN: mlir-assay check %s --patterns canonicalization -v | FileCheck %s
// RUN: mlir-assay check %s --pass-pipeline 'builtin.module(func.func(canonicalize{top-down=false}))' -v | FileCheck %s

// CHECK-LABEL: @in_place: proved (1 step)
// CHECK-NEXT: step 1: fold:arith.addi on arith.addi: proved
func.func @in_place(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = arith.addi %one, %a : i32
  return %r : i32
}

// CHECK-LABEL: @pattern: proved
// CHECK-NEXT: step 1: AddIAddConstant on arith.addi: proved
// CHECK: dead-code on arith.addi: proved
func.func @pattern(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %b = arith.addi %a, %one : i32
  %r = arith.addi %b, %one : i32
  return %r : i32
}

// CHECK-LABEL: @to_argument: proved (2 steps, 1 handle lost)
// CHECK: fold:arith.muli lost the handle of arith.muli: it was replaced by a block argument
func.func @to_argument(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = arith.muli %a, %one : i32
  return %r : i32
}

// Tidying is not firing. An op goes in one step with all that is nested in it.
// CHECK-LABEL: @tidying: unchanged
// CHECK-NEXT: step 1: constant-merging on arith.constant
// CHECK-NEXT: step 2: dead-code on scf.if
// CHECK-NOT: step 3
func.func @tidying(%c: i1, %a: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %same = arith.constant 1 : i32
  %unused = scf.if %c -> i32 {
    %b = arith.muli %a, %a : i32
    scf.yield %b : i32
  } else {
    %b = arith.addi %a, %a : i32
    scf.yield %b : i32
  }
  return %one, %same : i32, i32
}

// CHECK-LABEL: @unreachable: unchanged
// CHECK-NEXT: step 1: region-simplification
func.func @unreachable(%a: i32) -> i32 {
  return %a : i32
^never:
  %b = arith.muli %a, %a : i32
  return %b : i32
}

// CHECK-NOT: @declared
func.func private @declared(i32) -> i32

// CHECK-LABEL: @outer::inner::in_place: unchanged
module @outer {
  module @inner {
    func.func @in_place() {
      return
    }
  }
}

// CHECK-LABEL: @in_place#2: unchanged
module {
  func.func @in_place() {
    return
  }
}
// CHECK: 7 functions: 3 proved, 4 unchanged
