// RUN: mlir-assay apply %s --patterns licm,cse | FileCheck %s
// RUN: mlir-assay check %s --patterns licm,cse -v | FileCheck %s --check-prefix=STEPS

// Neither folds, so the addition of zero stays.
// CHECK-LABEL: func @shared
// CHECK: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: return %[[SUM]], %[[SUM]]
// STEPS-LABEL: @shared: proved (1 step)
// STEPS-NEXT: step 1: cse on arith.addi: proved
func.func @shared(%a: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %x = arith.addi %a, %zero : i32
  %y = arith.addi %a, %zero : i32
  return %x, %y : i32, i32
}

// CHECK-LABEL: func @hoisted
// CHECK: arith.muli
// CHECK-NEXT: scf.for
// STEPS-LABEL: @hoisted: {{proved|bounded}}
// STEPS-NEXT: step 1: licm on scf.for
func.func @hoisted(%a: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %a) -> i32 {
    %square = arith.muli %a, %a : i32
    %next = arith.addi %sum, %square : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// CHECK-LABEL: func @promoted
// CHECK-NOT: .for
// CHECK: return
// STEPS-LABEL: @promoted: proved
// STEPS-NEXT: step 1: licm on affine.for: proved
// STEPS-NEXT: step 2: licm on scf.for: proved
func.func @promoted(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%outer = %a) -> index {
    %s = affine.for %j = 5 to 7 step 2 iter_args(%inner = %outer) -> index {
      %next = arith.addi %inner, %j : index
      affine.yield %next : index
    }
    scf.yield %s : index
  }
  return %r : index
}
