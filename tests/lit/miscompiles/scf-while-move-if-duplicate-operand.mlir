// When one scf.if result is forwarded twice by scf.condition, the second copy is bound to the else
// value inside the loop body.
// https://github.com/llvm/llvm-project/issues/219456

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "wrong-value"
// AFTER-DAG: "depends_on": []
// RUN: %exits 0 mlir-assay check %t/before.mlir %t/good.mlir --json \
// RUN:   | FileCheck %s --check-prefix=GOOD
// GOOD-DAG: "verdict": "bounded"

//--- before.mlir
func.func @f(%start: i32, %limit: i32) -> i32 {
  %three = arith.constant 3 : i32
  %done = arith.constant 50 : i32
  %r:3 = scf.while (%x = %start) : (i32) -> (i32, i32, i32) {
    %go = arith.cmpi slt, %x, %limit : i32
    %y = scf.if %go -> i32 {
      %m = arith.muli %x, %three : i32
      scf.yield %m : i32
    } else {
      scf.yield %done : i32
    }
    scf.condition(%go) %x, %y, %y : i32, i32, i32
  } do {
  ^bb0(%p: i32, %q: i32, %s: i32):
    %n = arith.addi %q, %s : i32
    scf.yield %n : i32
  }
  return %r#0 : i32
}

//--- after.mlir
func.func @f(%arg0: i32, %arg1: i32) -> i32 {
  %c3_i32 = arith.constant 3 : i32
  %c50_i32 = arith.constant 50 : i32
  %0 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
    %1 = arith.cmpi slt, %arg2, %arg1 : i32
    scf.condition(%1) %arg2 : i32
  } do {
  ^bb0(%arg2: i32):
    %1 = arith.muli %arg2, %c3_i32 : i32
    %2 = arith.addi %1, %c50_i32 : i32
    scf.yield %2 : i32
  }
  return %0 : i32
}

//--- good.mlir
func.func @f(%start: i32, %limit: i32) -> i32 {
  %six = arith.constant 6 : i32
  %r = scf.while (%x = %start) : (i32) -> i32 {
    %go = arith.cmpi slt, %x, %limit : i32
    scf.condition(%go) %x : i32
  } do {
  ^bb0(%p: i32):
    %n = arith.muli %p, %six : i32
    scf.yield %n : i32
  }
  return %r : i32
}
