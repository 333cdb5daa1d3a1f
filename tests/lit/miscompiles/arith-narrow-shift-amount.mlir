// A shift is narrowed because its operands fit the narrow type, although the amount can exceed the
// narrow width.
// https://github.com/llvm/llvm-project/issues/218191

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
func.func @f(%x: i32) -> i32 {
  %low = arith.constant 15 : i32
  %val = arith.constant 100 : i32
  %amount = arith.andi %x, %low : i32
  %r = arith.shrui %val, %amount : i32
  return %r : i32
}

//--- after.mlir
func.func @f(%arg0: i32) -> i32 {
  %c100_i8 = arith.constant 100 : i8
  %c15_i32 = arith.constant 15 : i32
  %0 = arith.andi %arg0, %c15_i32 : i32
  %1 = arith.trunci %0 : i32 to i8
  %2 = arith.shrui %c100_i8, %1 : i8
  %3 = arith.extui %2 : i8 to i32
  return %3 : i32
}

//--- good.mlir
func.func @f(%x: i32) -> i32 {
  %low = arith.constant 15 : i32
  %val = arith.constant 100 : i16
  %amount = arith.andi %x, %low : i32
  %a = arith.trunci %amount : i32 to i16
  %s = arith.shrui %val, %a : i16
  %r = arith.extui %s : i16 to i32
  return %r : i32
}
