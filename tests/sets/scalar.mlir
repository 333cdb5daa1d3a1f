// SETS: canonicalization canonicalization.arith canonicalize
func.func @f(%a: i8, %b: i8) -> i8 {
  %c = arith.cmpi eq, %a, %b : i8
  %n = arith.extsi %c : i1 to i4
  %r = arith.extsi %n : i4 to i8
  %t = arith.trunci %r : i8 to i2
  %one = arith.constant 1 : i8
  %x = arith.addi %a, %one : i8
  %y = arith.addi %x, %one : i8
  return %y : i8
}
// SETS: canonicalization.index
func.func @f(%a: index) -> index {
  %one = index.constant 1
  %x = index.add %a, %one
  %y = index.add %x, %one
  return %y : index
}
// SETS: canonicalization.math
func.func @f() -> i32 {
  %c = arith.constant 7 : i32
  %r = math.ctpop %c : i32
  return %r : i32
}
// SETS: canonicalization.ub
func.func @f(%a: i32) -> (i32, i32) {
  %p = ub.poison : i32
  %r = arith.addi %a, %p : i32
  return %r, %a : i32, i32
}
// SETS: canonicalization.func inline
func.func @g(%a: i32) -> i32 { return %a : i32 }
func.func @f(%a: i32) -> (i32, i32) {
  %g = constant @g : (i32) -> i32
  %r = call_indirect %g(%a) : (i32) -> i32
  %s = call @g(%a) : (i32) -> i32
  return %r, %s : i32, i32
}
// SETS: cse
func.func @f(%a: i32) -> (i32, i32) {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  return %x, %y : i32, i32
}
// SETS: sort_commutative_operands
func.func @f(%a: i32, %b: i32) -> i32 {
  %x = arith.subi %a, %b : i32
  %y = arith.muli %x, %a : i32
  return %y : i32
}
// SETS: arith.expand_ops arith.expand_ceil_floor_div arith-expand
func.func @f(%a: i8, %b: i8) -> (i8, i8) {
  %x = arith.ceildivui %a, %b : i8
  %y = arith.maxsi %a, %b : i8
  return %x, %y : i8, i8
}
// SETS: arith.expand_bf16
func.func @f(%a: bf16) -> f32 {
  %r = arith.extf %a : bf16 to f32
  return %r : f32
}
// SETS: arith.expand_f4e2m1
func.func @f(%a: f4E2M1FN) -> f32 {
  %r = arith.extf %a : f4E2M1FN to f32
  return %r : f32
}
// SETS: arith.expand_f8e8m0
func.func @f(%a: f8E8M0FNU) -> f32 {
  %r = arith.extf %a : f8E8M0FNU to f32
  return %r : f32
}
// SETS: arith.expand_scaling_casts
func.func @f(%a: f4E2M1FN, %s: f8E8M0FNU) -> f32 {
  %r = arith.scaling_extf %a, %s : f4E2M1FN, f8E8M0FNU to f32
  return %r : f32
}
// SETS: arith-int-range-narrowing arith-unsigned-when-equivalent int-range-optimizations
func.func @f(%a: i4, %b: i4) -> (i64, i64, i1) {
  %x = arith.extui %a : i4 to i64
  %y = arith.extui %b : i4 to i64
  %s = arith.addi %x, %y : i64
  %m = arith.maxsi %x, %y : i64
  %limit = arith.constant 100 : i64
  %c = arith.cmpi slt, %s, %limit : i64
  return %s, %m, %c : i64, i64, i1
}
// SETS: sccp
func.func @f(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %r = scf.if %c -> i32 { scf.yield %one : i32 } else { scf.yield %one : i32 }
  %s = arith.addi %r, %r : i32
  return %s : i32
}
// SETS: remove-dead-values
func.func @f(%a: i32) -> i32 {
  %dead = arith.muli %a, %a : i32
  return %a : i32
}
// SETS: math.algebraic_simplification
func.func @f(%a: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = math.ipowi %a, %two : i32
  return %r : i32
}
// SETS: math.expand_ops math-expand-ops
func.func @f(%a: i32) -> i32 {
  %r = math.ctlz %a : i32
  return %r : i32
}
// SETS: math.polynomial_approximation
func.func @f(%a: f32) -> f32 {
  %r = math.tanh %a : f32
  return %r : f32
}
// SETS: math.uplift_to_fma math-uplift-to-fma
func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
  %p = arith.mulf %a, %b fastmath<contract> : f32
  %r = arith.addf %p, %c fastmath<contract> : f32
  return %r : f32
}
// SETS: math-sincos-fusion
func.func @f(%a: f32) -> (f32, f32) {
  %s = math.sin %a : f32
  %c = math.cos %a : f32
  return %s, %c : f32, f32
}
