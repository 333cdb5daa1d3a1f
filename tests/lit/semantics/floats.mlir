// Signs in products, fast-math freedom, and formats that Z3 has no theory for.
// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @sign_moved: proved
// CHECK: @signs_cancelled: proved
// CHECK: @sign_lost: refuted
// CHECK: @wrong_for_one_pair: refuted
// CHECK: @halved: proved
// CHECK: @may_overflow: tested
// CHECK: @flagged_negation_unused: proved

//--- before.mlir
func.func @sign_moved(%x: f64, %y: f64) -> f64 {
  %n = arith.negf %x : f64
  %r = arith.divf %n, %y : f64
  return %r : f64
}
func.func @signs_cancelled(%x: tensor<?xf8E5M2FNUZ>, %y: tensor<?xf8E5M2FNUZ>) -> tensor<?xf8E5M2FNUZ> {
  %n = arith.negf %x : tensor<?xf8E5M2FNUZ>
  %m = arith.negf %y : tensor<?xf8E5M2FNUZ>
  %r = arith.mulf %n, %m : tensor<?xf8E5M2FNUZ>
  return %r : tensor<?xf8E5M2FNUZ>
}
func.func @sign_lost(%x: f32, %y: f32) -> f32 {
  %n = arith.negf %x : f32
  %r = arith.mulf %n, %y : f32
  return %r : f32
}
func.func @wrong_for_one_pair(%x: f8E4M3FN, %y: f8E4M3FN) -> i1 {
  %false = arith.constant false
  return %false : i1
}
func.func @halved(%x: f8E4M3FN) -> f8E4M3FN {
  %two = arith.constant 2.0 : f8E4M3FN
  %r = arith.divf %x, %two : f8E4M3FN
  return %r : f8E4M3FN
}
func.func @may_overflow(%x: f8E4M3FN) -> f8E4M3FN {
  %r = arith.addf %x, %x : f8E4M3FN
  return %r : f8E4M3FN
}
func.func @flagged_negation_unused(%x: f32) -> f32 {
  %n = arith.negf %x fastmath<nsz> : f32
  %r = arith.mulf %n, %n fastmath<nsz> : f32
  return %r : f32
}

//--- after.mlir
func.func @sign_moved(%x: f64, %y: f64) -> f64 {
  %n = arith.negf %y : f64
  %r = arith.divf %x, %n : f64
  return %r : f64
}
func.func @signs_cancelled(%x: tensor<?xf8E5M2FNUZ>, %y: tensor<?xf8E5M2FNUZ>) -> tensor<?xf8E5M2FNUZ> {
  %r = arith.mulf %y, %x : tensor<?xf8E5M2FNUZ>
  return %r : tensor<?xf8E5M2FNUZ>
}
func.func @sign_lost(%x: f32, %y: f32) -> f32 {
  %r = arith.mulf %x, %y : f32
  return %r : f32
}
func.func @wrong_for_one_pair(%x: f8E4M3FN, %y: f8E4M3FN) -> i1 {
  %sum = arith.constant 18.0 : f8E4M3FN
  %product = arith.constant 64.0 : f8E4M3FN
  %difference = arith.constant 8.0 : f8E4M3FN
  %s = arith.addf %x, %y : f8E4M3FN
  %p = arith.mulf %x, %y : f8E4M3FN
  %d = arith.subf %x, %y : f8E4M3FN
  %a = arith.cmpf oeq, %s, %sum : f8E4M3FN
  %b = arith.cmpf oeq, %p, %product : f8E4M3FN
  %c = arith.cmpf oeq, %d, %difference : f8E4M3FN
  %ab = arith.andi %a, %b : i1
  %r = arith.andi %ab, %c : i1
  return %r : i1
}
func.func @halved(%x: f8E4M3FN) -> f8E4M3FN {
  %half = arith.constant 0.5 : f8E4M3FN
  %r = arith.mulf %x, %half : f8E4M3FN
  return %r : f8E4M3FN
}
func.func @may_overflow(%x: f8E4M3FN) -> f8E4M3FN {
  %two = arith.constant 2.0 : f8E4M3FN
  %r = arith.mulf %x, %two : f8E4M3FN
  return %r : f8E4M3FN
}
func.func @flagged_negation_unused(%x: f32) -> f32 {
  %n = arith.negf %x fastmath<nsz> : f32
  %r = arith.mulf %x, %x fastmath<nsz> : f32
  return %r : f32
}
