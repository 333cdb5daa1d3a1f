// Loops and branches. Most faults show on one rare input, which only the solver can find.
// REQUIRES: mlir-22
// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @carried: proved
// CHECK: @carried_rare_step: refuted
// CHECK: @zero_trips: refuted
// CHECK: @hoisted_division: refuted: new-ub
// CHECK: @growing_tensor: refuted
// CHECK: @nested_stores: proved
// CHECK: @nested_stores_swapped: refuted
// CHECK: @parallel_with_dependence: refuted: new-ub
// CHECK: depends on:{{.*}} data-races
// CHECK: @parallel_independent: proved
// CHECK: @parallel_one_cell: refuted: new-ub
// CHECK: @forall_overlapping_vectors: refuted: new-ub
// CHECK: @parallel_atomics: proved
// CHECK: @parallel_on_both_sides: proved
// CHECK: @float_sum_loses_its_order: tested
// CHECK: @never_ends: refuted: new-ub
// CHECK: @branch_to_select: proved
// CHECK: @select_to_branch: refuted: new-ub
// CHECK: @value_of_an_earlier_round: bounded
// CHECK: @value_of_the_next_round: refuted
// CHECK: @unsigned_bounds: refuted
// CHECK: @switch: proved
// CHECK: @switch_other_case: refuted
// CHECK: @fill_to_parallel: proved{{.*}}data-races
// CHECK: @calls_lose_their_order: tested
// CHECK: @threads_apart: proved{{.*}}data-races
// CHECK: @threads_share_an_element: refuted
// CHECK: depends on:{{.*}} data-races

//--- before.mlir
func.func private @f(index)
func.func @carried(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k77123 = arith.constant 77123 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %rare = arith.cmpi eq, %a, %k77123 : i32
    %s = arith.addi %a, %x : i32
    %t = arith.select %rare, %s, %s : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @carried_rare_step(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k77123 = arith.constant 77123 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %rare = arith.cmpi eq, %a, %k77123 : i32
    %s = arith.addi %a, %x : i32
    %t = arith.select %rare, %s, %s : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @zero_trips(%n: index, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  return %r : i32
}
func.func @hoisted_division(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k9 = arith.constant 9 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %q = arith.divui %k9, %x : i32
    %s = arith.addi %a, %q : i32
    scf.yield %s : i32
  }
  return %r : i32
}
func.func @growing_tensor(%n: index, %t: tensor<?xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<?xi32> {
    %d = tensor.dim %a, %c0 : tensor<?xi32>
    %e = arith.addi %d, %c1 : index
    %b = tensor.empty(%e) : tensor<?xi32>
    scf.yield %b : tensor<?xi32>
  }
  %old = tensor.dim %t, %c0 : tensor<?xi32>
  %new = tensor.dim %r, %c0 : tensor<?xi32>
  %grown = arith.subi %new, %old : index
  %ok = arith.cmpi eq, %grown, %n : index
  cf.assert %ok, "one more each time"
  return %x : i32
}
func.func @nested_stores(%n: index, %m: memref<?x?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %v = memref.load %m[%i, %j] : memref<?x?xi32>
      %s = arith.muli %v, %x : i32
      memref.store %s, %m[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
func.func @nested_stores_swapped(%n: index, %m: memref<?x?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %v = memref.load %m[%i, %j] : memref<?x?xi32>
      %s = arith.muli %v, %x : i32
      memref.store %s, %m[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
func.func @parallel_with_dependence(%n: index, %m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %c1 : index
    %v = memref.load %m[%j] : memref<?xi32>
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return
}
func.func @parallel_independent(%m: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi32>
    %s = arith.addi %v, %v : i32
    affine.store %s, %m[%i] : memref<8xi32>
  }
  return
}
func.func @parallel_one_cell(%m: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi32>
    %s = arith.addi %v, %v : i32
    affine.store %s, %m[%i] : memref<8xi32>
  }
  return
}
func.func @forall_overlapping_vectors(%m: memref<512xi32>, %v: vector<128xi32>) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %c256 = arith.constant 256 : index
  scf.for %i = %c0 to %c256 step %c64 {
    vector.store %v, %m[%i] : memref<512xi32>, vector<128xi32>
  }
  return
}
func.func @parallel_atomics(%m: memref<i32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %v = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
  }
  return
}
func.func @parallel_on_both_sides(%n: index, %a: memref<?xi32>, %b: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k2 = arith.constant 2 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %v = memref.load %a[%i] : memref<?xi32>
    %s = arith.muli %v, %k2 : i32
    memref.store %s, %b[%i] : memref<?xi32>
  }
  return
}
func.func @float_sum_loses_its_order(%t: tensor<4xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> f32 {
    %b = tensor.extract %t[%i] : tensor<4xf32>
    %s = arith.addf %a, %b : f32
    scf.yield %s : f32
  }
  return %r : f32
}
func.func @never_ends(%x: i32) -> i32 {
  return %x : i32
}
func.func @branch_to_select(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^join(%x : i32), ^join(%y : i32)
^join(%r: i32):
  return %r : i32
}
func.func @select_to_branch(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = arith.select %c, %x, %y : i32
  return %r : i32
}
func.func @value_of_an_earlier_round(%x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  %k9 = arith.constant 9 : i32
  cf.br ^head(%x : i32)
^head(%a: i32):
  %b = arith.shrui %a, %k1 : i32
  %more = arith.cmpi ugt, %b, %k9 : i32
  cf.cond_br %more, ^head(%b : i32), ^exit
^exit:
  return %a : i32
}
func.func @value_of_the_next_round(%x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  %k9 = arith.constant 9 : i32
  cf.br ^head(%x : i32)
^head(%a: i32):
  %b = arith.shrui %a, %k1 : i32
  %more = arith.cmpi ugt, %b, %k9 : i32
  cf.cond_br %more, ^head(%b : i32), ^exit
^exit:
  return %a : i32
}
func.func @unsigned_bounds(%l: i8, %u: i8, %s: i8) -> i8 {
  %r = scf.for %i = %l to %u step %s iter_args(%a = %s) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %r : i8
}
func.func @switch(%i: index) -> i32 {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %r = scf.index_switch %i -> i32
  case 77123 {
    scf.yield %k1 : i32
  }
  default {
    scf.yield %k2 : i32
  }
  return %r : i32
}
func.func @switch_other_case(%i: index) -> i32 {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %r = scf.index_switch %i -> i32
  case 77123 {
    scf.yield %k1 : i32
  }
  default {
    scf.yield %k2 : i32
  }
  return %r : i32
}
func.func @fill_to_parallel(%m: memref<4xi32, strided<[?]>>, %x: i32) {
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32, strided<[?]>>)
  return
}
func.func @calls_lose_their_order() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    func.call @f(%i) : (index) -> ()
  }
  return
}
func.func @threads_apart(%t: tensor<2xi32>) -> tensor<2xi32> {
  %r = arith.addi %t, %t : tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @threads_share_an_element(%t: tensor<2xi32>) -> tensor<2xi32> {
  %r = arith.addi %t, %t : tensor<2xi32>
  return %r : tensor<2xi32>
}

//--- after.mlir
func.func private @f(index)
func.func @carried(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k77123 = arith.constant 77123 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %rare = arith.cmpi eq, %a, %k77123 : i32
    %s = arith.addi %x, %a : i32
    %t = arith.select %rare, %s, %s : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @carried_rare_step(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k77123 = arith.constant 77123 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %rare = arith.cmpi eq, %a, %k77123 : i32
    %s = arith.addi %x, %a : i32
    %t = arith.select %rare, %x, %s : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @zero_trips(%n: index, %x: i32, %y: i32) -> i32 {
  return %y : i32
}
func.func @hoisted_division(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k9 = arith.constant 9 : i32
  %q = arith.divui %k9, %x : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %s = arith.addi %a, %q : i32
    scf.yield %s : i32
  }
  return %r : i32
}
func.func @growing_tensor(%n: index, %t: tensor<?xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k0 = arith.constant 0 : i32
  %k99 = arith.constant 99 : i32
  %k77123 = arith.constant 77123 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<?xi32> {
    %d = tensor.dim %a, %c0 : tensor<?xi32>
    %e = arith.addi %d, %c1 : index
    %b = tensor.empty(%e) : tensor<?xi32>
    scf.yield %b : tensor<?xi32>
  }
  %old = tensor.dim %t, %c0 : tensor<?xi32>
  %new = tensor.dim %r, %c0 : tensor<?xi32>
  %grown = arith.subi %new, %old : index
  %ok = arith.cmpi eq, %grown, %n : index
  cf.assert %ok, "one more each time"
  %y = arith.muli %x, %k77123 : i32
  %rare = arith.cmpi eq, %y, %k99 : i32
  %twice = arith.cmpi eq, %n, %c2 : index
  %both = arith.andi %rare, %twice : i1
  %z = arith.select %both, %k0, %x : i32
  return %z : i32
}
func.func @nested_stores(%n: index, %m: memref<?x?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %v = memref.load %m[%i, %j] : memref<?x?xi32>
      %s = arith.muli %x, %v : i32
      memref.store %s, %m[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
func.func @nested_stores_swapped(%n: index, %m: memref<?x?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %v = memref.load %m[%i, %j] : memref<?x?xi32>
      %s = arith.muli %x, %v : i32
      memref.store %s, %m[%j, %i] : memref<?x?xi32>
    }
  }
  return
}
func.func @parallel_with_dependence(%n: index, %m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %j = arith.addi %i, %c1 : index
    %v = memref.load %m[%j] : memref<?xi32>
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return
}
func.func @parallel_independent(%m: memref<8xi32>) {
  affine.parallel (%i) = (0) to (8) {
    %v = affine.load %m[%i] : memref<8xi32>
    %s = arith.addi %v, %v : i32
    affine.store %s, %m[%i] : memref<8xi32>
  }
  return
}
func.func @parallel_one_cell(%m: memref<8xi32>) {
  affine.parallel (%i) = (0) to (8) {
    %v = affine.load %m[%i] : memref<8xi32>
    %w = affine.load %m[0] : memref<8xi32>
    %s = arith.addi %v, %v : i32
    affine.store %s, %m[%i] : memref<8xi32>
  }
  return
}
func.func @forall_overlapping_vectors(%m: memref<512xi32>, %v: vector<128xi32>) {
  scf.forall (%i) = (0) to (256) step (64) {
    vector.store %v, %m[%i] : memref<512xi32>, vector<128xi32>
  }
  return
}
func.func @parallel_atomics(%m: memref<i32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %v = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
  }
  return
}
func.func @parallel_on_both_sides(%n: index, %a: memref<?xi32>, %b: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %v = memref.load %a[%i] : memref<?xi32>
    %s = arith.addi %v, %v : i32
    memref.store %s, %b[%i] : memref<?xi32>
  }
  return
}
func.func @float_sum_loses_its_order(%t: tensor<4xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%x) -> f32 {
    %b = tensor.extract %t[%i] : tensor<4xf32>
    scf.reduce(%b : f32) {
    ^bb0(%a: f32, %e: f32):
      %s = arith.addf %a, %e : f32
      scf.reduce.return %s : f32
    }
  }
  return %r : f32
}
func.func @never_ends(%x: i32) -> i32 {
  %k77123 = arith.constant 77123 : i32
  %r = scf.while (%a = %x) : (i32) -> i32 {
    %rare = arith.cmpi eq, %a, %k77123 : i32
    scf.condition(%rare) %a : i32
  } do {
  ^bb0(%a: i32):
    scf.yield %a : i32
  }
  return %x : i32
}
func.func @branch_to_select(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = arith.select %c, %x, %y : i32
  return %r : i32
}
func.func @select_to_branch(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^join(%x : i32), ^join(%y : i32)
^join(%r: i32):
  return %r : i32
}
func.func @value_of_an_earlier_round(%x: i32) -> i32 {
  %k2 = arith.constant 2 : i32
  %k9 = arith.constant 9 : i32
  cf.br ^head(%x : i32)
^head(%a: i32):
  %b = arith.divui %a, %k2 : i32
  %more = arith.cmpi ugt, %b, %k9 : i32
  cf.cond_br %more, ^head(%b : i32), ^exit
^exit:
  return %a : i32
}
func.func @value_of_the_next_round(%x: i32) -> i32 {
  %k2 = arith.constant 2 : i32
  %k9 = arith.constant 9 : i32
  cf.br ^head(%x : i32)
^head(%a: i32):
  %b = arith.divui %a, %k2 : i32
  %more = arith.cmpi ugt, %b, %k9 : i32
  cf.cond_br %more, ^head(%b : i32), ^exit
^exit:
  return %b : i32
}
func.func @unsigned_bounds(%l: i8, %u: i8, %s: i8) -> i8 {
  %r = scf.for unsigned %i = %l to %u step %s iter_args(%a = %s) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %r : i8
}
func.func @switch(%i: index) -> i32 {
  %c77123 = arith.constant 77123 : index
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %is = arith.cmpi eq, %i, %c77123 : index
  %r = arith.select %is, %k1, %k2 : i32
  return %r : i32
}
func.func @switch_other_case(%i: index) -> i32 {
  %c77124 = arith.constant 77124 : index
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %is = arith.cmpi eq, %i, %c77124 : index
  %r = arith.select %is, %k1, %k2 : i32
  return %r : i32
}
func.func @fill_to_parallel(%m: memref<4xi32, strided<[?]>>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %j = arith.addi %i, %c2 : index
    memref.store %x, %m[%i] : memref<4xi32, strided<[?]>>
    memref.store %x, %m[%j] : memref<4xi32, strided<[?]>>
  }
  return
}
func.func @calls_lose_their_order() {
  scf.forall (%i) in (2) {
    func.call @f(%i) : (index) -> ()
  }
  return
}
func.func @threads_apart(%t: tensor<2xi32>) -> tensor<2xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi32> {
    %s = tensor.extract_slice %o[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %d = arith.addi %s, %s : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %d into %o[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r : tensor<2xi32>
}
func.func @threads_share_an_element(%t: tensor<2xi32>) -> tensor<2xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi32> {
    %s = tensor.extract %t[%i] : tensor<2xi32>
    %twice = arith.addi %s, %s : i32
    %d = tensor.insert %twice into %o[%i] : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %d into %o[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    }
  }
  return %r : tensor<2xi32>
}
