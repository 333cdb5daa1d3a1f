// RUN: %exits 1 mlir-assay check %s %S/Inputs/after.mlir | FileCheck %s
// RUN: %exits 1 mlir-assay check - %S/Inputs/after.mlir --json < %s | FileCheck %s --check-prefix=JSON
// RUN: %exits 1 mlir-assay check %s %S/Inputs/after.mlir --solver off | FileCheck %s --check-prefix=OFF

// CHECK: pair.mlir:[[@LINE+3]]: @right: proved
// JSON: {"function": "right", "verdict": "proved", "assumes": [{{.*}}"file": "<stdin>", "line": [[@LINE+2]]}
// OFF: @right: {{tested|proved}}
func.func @right(%a: i8) -> i8 {
  %r = arith.addi %a, %a : i8
  return %r : i8
}

// CHECK: @wrong: refuted: wrong-value
// CHECK: before:
// CHECK: arith.subi %arg0, %arg1
// CHECK: after:
// CHECK: arith.subi %arg1, %arg0
// CHECK: witness:
// CHECK: result 0: {{-?[0-9]+}} before, {{-?[0-9]+}} after
// JSON-NEXT: {"function": "wrong", "verdict": "refuted"{{.*}}"kind": "wrong-value", "witness": {{{.*}}"depends_on": [], "pattern": null
// OFF: @wrong: refuted
func.func @wrong(%a: i8, %b: i8) -> i8 {
  %r = arith.subi %a, %b : i8
  return %r : i8
}

// CHECK: @missing: unsupported: there is no function of this name with a body afterwards
// CHECK-NEXT: 3 functions: 1 refuted, 1 unsupported, 1 proved
func.func @missing(%a: i8) -> i8 {
  return %a : i8
}

// A pair is never `unchanged`. Bytecode, CRLF and a byte order mark read as plain text does.
// RUN: mlir-assay apply %s --pass-pipeline strip-debuginfo --emit-bytecode -o %t.mlirbc
// RUN: mlir-assay check %s %t.mlirbc | FileCheck %s --check-prefix=SAME
// RUN: sed -e 's/$/\r/' -e '1s/^/\xef\xbb\xbf/' %s > "%t windows.mlir"
// RUN: mlir-assay check "%t windows.mlir" %s | FileCheck %s --check-prefix=SAME
// SAME: 3 functions: 3 proved
