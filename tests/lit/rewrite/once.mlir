// RUN: mlir-assay apply %s --patterns canonicalization --once | FileCheck %s
// RUN: mlir-assay check %s --patterns canonicalization --once | FileCheck %s --check-prefix=VERDICT

// One pattern fires, and the dead addition is left.
// VERDICT: @chain: proved (1 step)
// CHECK-COUNT-3: arith.addi
func.func @chain(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %b = arith.addi %a, %one : i32
  %c = arith.addi %b, %one : i32
  %d = arith.addi %c, %one : i32
  return %d : i32
}
