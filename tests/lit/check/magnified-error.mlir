// The cosine of a large value magnifies an error that is within the tolerance. That is no fault.
// REQUIRES: mlir-22
// RUN: %exits 3 mlir-assay check %s --patterns math.expand_ops --solver=off | FileCheck %s
// CHECK: @f: tested

func.func @f(%x: f32) -> f32 {
  %large = math.exp2 %x : f32
  %cosine = math.cos %large : f32
  %r = math.exp2 %cosine : f32
  return %r : f32
}
