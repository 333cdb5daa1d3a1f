// RUN: %exits 1 mlir-assay check %s --tool 'bash %S/Inputs/moody-opt %t.starts' --hang-timeout 1s | FileCheck %s

// CHECK: @refused: unsupported in tool:bash: the tool failed: divisions are not welcome
func.func @refused(%a: i8, %b: i8) -> i8 {
  %r = arith.divui %a, %b : i8
  return %r : i8
}

// CHECK: @untouched: unchanged
func.func @untouched(%a: i8) -> i8 {
  return %a : i8
}

// CHECK: @crashes: refuted: crash in tool:bash
func.func @crashes(%a: i8, %b: i8) -> i8 {
  %r = arith.remui %a, %b : i8
  return %r : i8
}

// CHECK: @wrong: refuted: wrong-value in tool:bash on arith.subi
func.func @wrong(%a: i8, %b: i8) -> i8 {
  %r = arith.subi %a, %b : i8
  return %r : i8
}

// CHECK: @hangs: refuted: hang in tool:bash
func.func @hangs(%a: i8, %b: i8) -> i8 {
  %r = arith.shrui %a, %b : i8
  return %r : i8
}
// CHECK: 5 functions: 3 refuted, 1 unsupported, 1 unchanged; the tool rejected 1
