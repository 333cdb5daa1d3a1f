// The inliner empties a callee between its own passes. That must not look like an external call.
// RUN: %exits 3 mlir-assay check %s --patterns inline | FileCheck %s --implicit-check-not refuted

func.func private @twice(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}

// CHECK: @caller: proved
func.func @caller(%x: i8) -> i8 {
  %f = func.constant @twice : (i8) -> i8
  %r = func.call_indirect %f(%x) : (i8) -> i8
  return %r : i8
}
