// Faults that are not wrong values are reduced, replayed and exported too.

// DEFINE: %{load} = --load %build/tests/plugins/faulty.so
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: mlir-assay reduce %s %{load} --patterns crash --db assay.db 2> log | FileCheck %s -DOP=shli
// RUN: mlir-assay reduce %s %{load} --patterns invalid-ir --db assay.db 2> log | FileCheck %s -DOP=ori
// CHECK: func.func
// CHECK-NEXT: arith.[[OP]]
// CHECK-NEXT: return

// RUN: mlir-assay replay %{load} | FileCheck %s --check-prefix=AGAIN
// AGAIN: still-fails crash in Crash
// AGAIN: still-fails invalid-ir in DropOperand
// Without the plugin nothing is known, so nothing is fixed.
// RUN: mlir-assay replay --json | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN-COUNT-2: "result": "undecided", {{.*}} "status": "new"

// RUN: mlir-assay export c57a %{load} 2>&1 | FileCheck %s --check-prefix=OWN
// OWN-DAG: no option of stock mlir-opt was found
// OWN-DAG: mlir-assay check %{{s}} --patterns crash
// RUN: %exits 2 mlir-assay export c57a --format runnable

// A handle that goes astray is shown by a transform script.
// RUN: mlir-assay reduce %s --patterns canonicalization.arith --db handle.db --json > handle.json
// RUN: mlir-assay export b75982131938 --db handle.db -o handle.mlir
// RUN: bash %S/Inputs/run-lines handle.mlir | FileCheck %s --check-prefix=HANDLE
// HANDLE: handle before
// HANDLE-NEXT: arith.addi {{.*}} {tracked}
// HANDLE: handle after
// HANDLE-NEXT: arith.addi %arg0,

func.func @f(%a: i32, %b: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %first = arith.addi %a, %b : i32
  %narrow = arith.trunci %first : i32 to i8
  %wide = arith.extui %narrow : i8 to i32
  %sum = arith.addi %wide, %zero : i32
  %shifted = arith.shli %sum, %b : i32
  %either = arith.ori %shifted, %a : i32
  return %sum, %either : i32, i32
}
