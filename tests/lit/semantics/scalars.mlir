// Integers, floats, affine arithmetic, and the readings that concern them.
// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @flag_dropped: proved
// CHECK: @flag_added: refuted: new-poison
// CHECK: @select_to_and: refuted: new-poison
// CHECK: depends on:{{.*}} poison-input
// CHECK: @remainder_by_minus_one: proved{{.*}}remainder-overflow
// CHECK: @new_remainder_by_minus_one: refuted: new-ub
// CHECK: depends on:{{.*}} remainder-overflow
// CHECK: @always_undefined: vacuous
// CHECK: @through_i64: proved{{.*}}index-64
// CHECK: @through_i32: refuted
// CHECK: depends on:{{.*}} index-64
// CHECK: @affine_regrouped: proved{{.*}}affine-unbounded
// CHECK: @affine_to_wrapping: refuted
// CHECK: depends on:{{.*}} affine-unbounded
// CHECK: @outer_bound_dropped: proved{{.*}}outer-bound
// CHECK: @outer_bound_lowered: refuted: new-poison
// CHECK: depends on:{{.*}} outer-bound
// CHECK: @add_minus_zero: proved
// CHECK: @add_plus_zero: refuted: wrong-value
// CHECK: @add_with_new_nnan: refuted: new-poison
// CHECK: @add_with_new_nsz: tested
// CHECK: @another_nan: proved
// CHECK: @infinity_for_nan: refuted
// CHECK: @maximum_commutes: proved
// CHECK: @maximum_to_maxnum: refuted
// CHECK: @exp_kept: proved{{.*}}math-tolerance
// CHECK: @exp_to_exp2: refuted
// CHECK: @count_of_reversed_bits: proved
// CHECK: @leading_for_trailing: refuted
// CHECK: @affine_to_nsw: refuted: new-poison
// CHECK: depends on:{{.*}} affine-unbounded
// CHECK: @power_to_division: refuted: new-ub
// CHECK: depends on:{{.*}} speculatable

//--- before.mlir
func.func @flag_dropped(%x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  %r = arith.addi %x, %k1 overflow<nsw> : i32
  return %r : i32
}
func.func @flag_added(%x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  %r = arith.addi %x, %k1 overflow<nsw> : i32
  return %r : i32
}
func.func @select_to_and(%c: i1, %x: i1) -> i1 {
  %false = arith.constant false
  %r = arith.select %c, %x, %false : i1
  return %r : i1
}
func.func @remainder_by_minus_one(%x: i8) -> i8 {
  %m = arith.constant -1 : i8
  %r = arith.remsi %x, %m : i8
  return %r : i8
}
func.func @new_remainder_by_minus_one(%x: i8) -> i8 {
  %m = arith.constant -1 : i8
  %r = arith.subi %x, %x : i8
  return %r : i8
}
func.func @always_undefined(%x: i32) -> i32 {
  %k0 = arith.constant 0 : i32
  %r = arith.divui %x, %k0 : i32
  return %r : i32
}
func.func @through_i64(%x: index) -> index {
  return %x : index
}
func.func @through_i32(%x: index) -> index {
  return %x : index
}
func.func @affine_regrouped(%x: index) -> index {
  %r = affine.apply affine_map<(d) -> ((d * 6 + 3) floordiv 4)>(%x)
  return %r : index
}
func.func @affine_to_wrapping(%x: index) -> index {
  %r = affine.apply affine_map<(d) -> ((d * 6 + 3) floordiv 4)>(%x)
  return %r : index
}
func.func @outer_bound_dropped(%x: index) -> index {
  %r:2 = affine.delinearize_index %x into (4, 8) : index, index
  return %r#0 : index
}
func.func @outer_bound_lowered(%x: index) -> index {
  %r:2 = affine.delinearize_index %x into (4, 8) : index, index
  return %r#0 : index
}
func.func @add_minus_zero(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  return %x : f32
}
func.func @add_plus_zero(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  return %x : f32
}
func.func @add_with_new_nnan(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  return %x : f32
}
func.func @add_with_new_nsz(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  return %x : f32
}
func.func @another_nan() -> f32 {
  %r = arith.constant 0x7FC00000 : f32
  return %r : f32
}
func.func @infinity_for_nan() -> f32 {
  %r = arith.constant 0x7FC00000 : f32
  return %r : f32
}
func.func @maximum_commutes(%x: f16, %y: f16) -> f16 {
  %r = arith.maximumf %x, %y : f16
  return %r : f16
}
func.func @maximum_to_maxnum(%x: f16, %y: f16) -> f16 {
  %r = arith.maximumf %x, %y : f16
  return %r : f16
}
func.func @exp_kept(%x: f32) -> f32 {
  %n = arith.negf %x : f32
  %r = math.exp %n : f32
  return %r : f32
}
func.func @exp_to_exp2(%x: f32) -> f32 {
  %n = arith.negf %x : f32
  %r = math.exp %n : f32
  return %r : f32
}
func.func @count_of_reversed_bits(%x: i16) -> i16 {
  %all = arith.constant -1 : i16
  %below = arith.addi %x, %all : i16
  %not = arith.xori %x, %all : i16
  %low = arith.andi %below, %not : i16
  %r = math.cttz %x : i16
  return %r : i16
}
func.func @leading_for_trailing(%x: i16) -> i16 {
  %all = arith.constant -1 : i16
  %below = arith.addi %x, %all : i16
  %not = arith.xori %x, %all : i16
  %low = arith.andi %below, %not : i16
  %r = math.cttz %x : i16
  return %r : i16
}
func.func @affine_to_nsw(%x: index) -> index {
  %r = affine.min affine_map<(d) -> (0, d * 2)>(%x)
  return %r : index
}
func.func @power_to_division(%x: i8) -> i8 {
  %k = arith.constant -1 : i8
  %r = math.ipowi %x, %k : i8
  return %r : i8
}

//--- after.mlir
func.func @flag_dropped(%x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  %r = arith.addi %x, %k1  : i32
  return %r : i32
}
func.func @flag_added(%x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  %r = arith.addi %x, %k1 overflow<nsw, nuw> : i32
  return %r : i32
}
func.func @select_to_and(%c: i1, %x: i1) -> i1 {
  %false = arith.constant false
  %r = arith.andi %c, %x : i1
  return %r : i1
}
func.func @remainder_by_minus_one(%x: i8) -> i8 {
  %m = arith.constant -1 : i8
  %r = arith.constant 0 : i8
  return %r : i8
}
func.func @new_remainder_by_minus_one(%x: i8) -> i8 {
  %m = arith.constant -1 : i8
  %r = arith.remsi %x, %m : i8
  return %r : i8
}
func.func @always_undefined(%x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  %r = arith.divui %x, %k1 : i32
  return %r : i32
}
func.func @through_i64(%x: index) -> index {
  %y = index.casts %x : index to i64
  %r = index.casts %y : i64 to index
  return %r : index
}
func.func @through_i32(%x: index) -> index {
  %y = index.casts %x : index to i32
  %r = index.casts %y : i32 to index
  return %r : index
}
func.func @affine_regrouped(%x: index) -> index {
  %r = affine.apply affine_map<(d) -> (d + (d + 1) floordiv 2)>(%x)
  return %r : index
}
func.func @affine_to_wrapping(%x: index) -> index {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %a = arith.muli %x, %c6 : index
  %b = arith.addi %a, %c3 : index
  %r = arith.floordivsi %b, %c4 : index
  return %r : index
}
func.func @outer_bound_dropped(%x: index) -> index {
  %r:2 = affine.delinearize_index %x into (8) : index, index
  return %r#0 : index
}
func.func @outer_bound_lowered(%x: index) -> index {
  %r:2 = affine.delinearize_index %x into (3, 8) : index, index
  return %r#0 : index
}
func.func @add_minus_zero(%x: f32) -> f32 {
  %z = arith.constant -0.0 : f32
  %r = arith.addf %x, %z  : f32
  return %r : f32
}
func.func @add_plus_zero(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %r = arith.addf %x, %z  : f32
  return %r : f32
}
func.func @add_with_new_nnan(%x: f32) -> f32 {
  %z = arith.constant -0.0 : f32
  %r = arith.addf %x, %z fastmath<nnan> : f32
  return %r : f32
}
func.func @add_with_new_nsz(%x: f32) -> f32 {
  %z = arith.constant -0.0 : f32
  %r = arith.addf %x, %z fastmath<nsz> : f32
  return %r : f32
}
func.func @another_nan() -> f32 {
  %r = arith.constant 0xFFC00001 : f32
  return %r : f32
}
func.func @infinity_for_nan() -> f32 {
  %r = arith.constant 0x7F800000 : f32
  return %r : f32
}
func.func @maximum_commutes(%x: f16, %y: f16) -> f16 {
  %r = arith.maximumf %y, %x : f16
  return %r : f16
}
func.func @maximum_to_maxnum(%x: f16, %y: f16) -> f16 {
  %r = arith.maxnumf %x, %y : f16
  return %r : f16
}
func.func @exp_kept(%x: f32) -> f32 {
  %n = arith.negf %x : f32
  %r = math.exp %n : f32
  return %r : f32
}
func.func @exp_to_exp2(%x: f32) -> f32 {
  %n = arith.negf %x : f32
  %r = math.exp2 %n : f32
  return %r : f32
}
func.func @count_of_reversed_bits(%x: i16) -> i16 {
  %all = arith.constant -1 : i16
  %below = arith.addi %x, %all : i16
  %not = arith.xori %x, %all : i16
  %low = arith.andi %below, %not : i16
  %r = math.ctpop %low : i16
  return %r : i16
}
func.func @leading_for_trailing(%x: i16) -> i16 {
  %all = arith.constant -1 : i16
  %below = arith.addi %x, %all : i16
  %not = arith.xori %x, %all : i16
  %low = arith.andi %below, %not : i16
  %r = math.ctlz %x : i16
  return %r : i16
}
func.func @affine_to_nsw(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %twice = arith.muli %x, %c2 overflow<nsw> : index
  %r = arith.minsi %twice, %c0 : index
  return %r : index
}
func.func @power_to_division(%x: i8) -> i8 {
  %k = arith.constant 1 : i8
  %r = arith.divsi %k, %x : i8
  return %r : i8
}
