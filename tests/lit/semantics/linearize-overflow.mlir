// A linearization whose products overflow when they are summed is undefined, so `nsw` is right.
// RUN: mlir-assay check %s --patterns affine.expand_index_ops --solver off | FileCheck %s
// CHECK-NOT: refuted
// CHECK: @f: {{proved|bounded|tested}}

func.func @f() -> index {
  %one = arith.constant 1 : index
  %minus = arith.constant -1 : index
  %large = arith.constant 9223372036854775805 : index
  %basis = func.call @identity(%minus) : (index) -> index
  %x = func.call @identity(%large) : (index) -> index
  %y = func.call @identity(%one) : (index) -> index
  %r = affine.linearize_index [%x, %x, %x] by (%y, %basis) : index
  return %r : index
}

func.func private @identity(%x: index) -> index {
  return %x : index
}
