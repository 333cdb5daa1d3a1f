// Crashes of MLIR 22 outside any pattern are traced to their cause, in a pass over the module too.
// REQUIRES: mlir-22
// RUN: %exits 1 mlir-assay check %s --patterns canonicalization | FileCheck %s
// RUN: %exits 1 mlir-assay check %s --pass-pipeline canonicalize | FileCheck %s

// CHECK: @first: proved
func.func @first(%a: i1) -> i1 {
  %r = arith.andi %a, %a : i1
  return %r : i1
}

// CHECK: @folder: refuted: crash in fold:vector.mask
func.func @folder(%other: f32, %value: f32) -> f32 {
  %all = arith.constant dense<true> : vector<2xi1>
  %r = vector.mask %all, %other { vector.yield %value : f32 } : vector<2xi1> -> f32
  return %r : f32
}

// CHECK: @verifier: refuted: {{crash|invalid-ir}} in CanonializeEmptyMaskOp
func.func @verifier(%mask: vector<2xi1>, %other: f32, %value: f32) -> f32 {
  %r = vector.mask %mask, %other { vector.yield %value : f32 } : vector<2xi1> -> f32
  return %r : f32
}

// CHECK: @last: proved
func.func @last(%a: i1) -> i1 {
  %r = arith.ori %a, %a : i1
  return %r : i1
}
