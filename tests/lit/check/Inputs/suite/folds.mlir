// RUN: mlir-opt %s | mlir-opt | FileCheck %s
// RUN: mlir-opt %s -split-input-file -verify-diagnostics \
// RUN:   -canonicalize="top-down=false" | FileCheck %s
// RUN: mlir-opt --split-input-file %s --pass-pipeline='builtin.module(func.func(cse))' -o %t
// RUN: touch %S/must-not-exist

func.func @folded(%a: i1) -> i1 {
  %r = arith.andi %a, %a : i1
  return %r : i1
}

// -----

func.func @meant_to_fail() -> i1 {
  // expected-error @+1 {{has 0 operands}}
  return
}

// -----

func.func @unreadable() {
  elsewhere.op
}
