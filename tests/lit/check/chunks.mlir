// RUN: %exits 2 mlir-assay check %s --split-input-file --patterns canonicalization 2>%t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR --strict-whitespace < %t.err
// RUN: %exits 2 mlir-assay apply %s --split-input-file --patterns canonicalization | FileCheck %s --check-prefix=APPLIED

// A failure leaves the output file as it was.
// RUN: echo precious > %t.out
// RUN: %exits 2 mlir-assay apply %s --split-input-file --patterns canonicalization -o %t.out
// RUN: grep -x precious %t.out

// CHECK: chunks.mlir:[[@LINE+2]]: @f: unchanged
// APPLIED: func @f()
func.func @f() {
  return
}

// -----

func.func @f(%a: i8) -> i8 {
  // ERROR: chunks.mlir:[[@LINE+3]]:10: error: use of undeclared SSA value name
  // ERROR-NEXT: {{^}}  return %b : i8
  // ERROR-NEXT: {{^}}         ^
  return %b : i8
}

// -----

// CHECK: chunks.mlir:[[@LINE+2]]: @f: proved
// APPLIED: func @f(%arg0: i1)
func.func @f(%a: i1) -> i1 {
  %r = arith.andi %a, %a : i1
  return %r : i1
}
// CHECK: 2 functions: 1 proved, 1 unchanged; 1 chunk could not be checked
