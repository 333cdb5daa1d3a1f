// RUN: mlir-opt %s --transform-interpreter | FileCheck %s
// RUN: absent-opt %s --some-pass | FileCheck %s

func.func @scripted(%a: i8) -> (i8, i8) {
  %x = arith.muli %a, %a : i8
  %y = arith.muli %a, %a : i8
  return %x, %y : i8, i8
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_cse to %f : !transform.any_op
    transform.yield
  }
}
