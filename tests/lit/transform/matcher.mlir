// A top-level sequence binds every op of its argument's type, from another file.
// RUN: mlir-assay apply %s --transform %S/Inputs/matcher.mlir 2>%t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARKS < %t.err
// RUN: mlir-assay check %s --transform %S/Inputs/matcher.mlir -v | FileCheck %s --check-prefix=STEPS

// The root counts, and a match is not looked into.
// RUN: mlir-assay apply %s --transform %S/Inputs/modules.mlir 2>&1 | FileCheck %s --check-prefix=MODULES
// MODULES: remark: modules: 1 : i64

// CHECK-LABEL: func @first
// CHECK: arith.constant 2
// STEPS-LABEL: @first: proved
// STEPS-NEXT: step 1: AddIAddConstant
// REMARKS: matcher.mlir:[[@LINE+1]]:1: remark: matched
func.func @first(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %b = arith.addi %a, %one : i32
  %c = arith.addi %b, %one : i32
  return %c : i32
}

module @inner {
  // CHECK-LABEL: func @second
  // CHECK: return %[[X:.*]], %[[X]]
  // STEPS-LABEL: @inner::second: proved
  // STEPS-NEXT: step 1: cse
  // REMARKS: matcher.mlir:[[@LINE+1]]:3: remark: matched
  func.func @second(%a: i32) -> (i32, i32) {
    %x = arith.muli %a, %a : i32
    %y = arith.muli %a, %a : i32
    return %x, %y : i32, i32
  }
}
