// A constant that is no integer does not hide that a fault rests on `reduction-boundary`, and does
// not make another fault seem to.
// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json | FileCheck %s

// CHECK: "merged"
// CHECK-SAME: "depends_on": ["reduction-boundary"]
// CHECK-NEXT: "dropped"
// CHECK-SAME: "depends_on": []

//--- before.mlir
func.func @merged(%v: vector<2xf32>, %x: f32) -> f32 {
  %c = arith.constant dense<1.111111> : vector<2xf32>
  %p = arith.mulf %v, %c : vector<2xf32>
  %s = vector.reduction <add>, %p : vector<2xf32> into f32
  %r = arith.addf %s, %x : f32
  return %r : f32
}
func.func @dropped(%v: vector<2xf32>, %x: f32) -> f32 {
  %c = arith.constant dense<1.111111> : vector<2xf32>
  %p = arith.mulf %v, %c : vector<2xf32>
  %s = vector.reduction <add>, %p : vector<2xf32> into f32
  %r = arith.addf %s, %x : f32
  return %r : f32
}

//--- after.mlir
func.func @merged(%v: vector<2xf32>, %x: f32) -> f32 {
  %c = arith.constant dense<1.111111> : vector<2xf32>
  %p = arith.mulf %v, %c : vector<2xf32>
  %s = vector.reduction <add>, %p, %x : vector<2xf32> into f32
  return %s : f32
}
func.func @dropped(%v: vector<2xf32>, %x: f32) -> f32 {
  %c = arith.constant dense<1.111111> : vector<2xf32>
  %p = arith.mulf %v, %c : vector<2xf32>
  %s = vector.reduction <add>, %p : vector<2xf32> into f32
  return %s : f32
}
