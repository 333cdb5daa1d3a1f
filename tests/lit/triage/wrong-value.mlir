// A real fault of MLIR 22, from a user's file to each kind of export.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: mlir-assay reduce %s --patterns canonicalization.arith --db assay.db 2> log | FileCheck %s
// CHECK:      func.func @round_trip(%arg0: index) -> index {
// CHECK-NEXT:   arith.index_cast %arg0 : index to i16
// CHECK-NEXT:   arith.index_cast %0 : i16 to index
// CHECK-NEXT:   return
// CHECK-NOT:  func
// RUN: FileCheck %s --check-prefix=LOG < log
// LOG: 9f79a92a881e wrong-value in IndexCastOfIndexCast
// LOG: mlir-runner: confirmed

// The files need only stock tools.
// RUN: mlir-assay export 9f79a92a881e -o reproducer.mlir
// RUN: mlir-assay export 9f79a92a881e --format runnable -o runnable.mlir
// RUN: mlir-assay export 9f79a92a881e --format lit -o regression.mlir
// RUN: bash %S/Inputs/run-lines reproducer.mlir | FileCheck %s --check-prefix=WRONG
// WRONG: func.func
// WRONG-NEXT: return %arg0
// RUN: bash %S/Inputs/run-lines runnable.mlir | FileCheck %s --check-prefix=BOTH
// BOTH: before result 0, sizes:, elements: [[GOOD:.*]]
// BOTH-NOT: elements: [[GOOD]]{{$}}
// BOTH: {{$}}

// The regression test fails today, and passes on output that is right.
// RUN: %exits 1 bash %S/Inputs/run-lines regression.mlir
// RUN: mlir-opt regression.mlir | FileCheck regression.mlir

// RUN: mlir-assay export 9f79a92a881e --format markdown | FileCheck %s --check-prefix=MARKDOWN
// MARKDOWN: # wrong-value in IndexCastOfIndexCast
// MARKDOWN: mlir-opt{{.*}} bug.mlir --canonicalize
// MARKDOWN: These inputs tell the two apart:
// MARKDOWN: On `mlir-runner`: confirmed

// What was marked fixed comes back.
// RUN: mlir-assay mark 9f79a92a881e fixed
// RUN: mlir-assay replay | FileCheck %s --check-prefix=BACK
// BACK: 9f79a92a881e still-fails {{.*}} (fixed -> new)

// What was never reduced is reduced now, and that is no new hit.
// RUN: sqlite3 assay.db "UPDATE variant SET program = CAST(readfile('%s') AS TEXT), form = '', op_count = NULL, rank = '01'"
// RUN: mlir-assay replay
// RUN: mlir-assay findings --json | FileCheck %s --check-prefix=LATE
// LATE: "hits": 1, {{.*}} "op_count": 2, "runner": "confirmed"

// A later MLIR is played by a changed case: one that the pattern gets right, then one it leaves.
// RUN: sqlite3 assay.db "UPDATE variant SET program = replace(program, 'i16', 'i64')"
// RUN: mlir-assay replay --dry-run --json | FileCheck %s --check-prefix=RIGHT
// RIGHT: "result": "now-right", "message": "proved", "status": "new"
// RUN: sqlite3 assay.db "UPDATE variant SET program = replace(program, 'cast %%0', 'castui %%0')"
// RUN: mlir-assay replay 9f79a92a881e | FileCheck %s --check-prefix=SILENT
// SILENT: no-longer-fires {{.*}} (new -> fixed)

// RUN: %exits 2 mlir-assay reduce %s --patterns cse 2>&1 | FileCheck %s --check-prefix=NOTHING
// NOTHING: there is no fault to reduce

func.func @harmless(%x: f32) -> f32 {
  %0 = arith.negf %x : f32
  %1 = arith.negf %0 : f32
  return %1 : f32
}

func.func @round_trip(%v: vector<4x8xindex>, %n: index, %m: memref<?xf32>) -> (vector<4x8xindex>, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %step = arith.constant dense<1000> : vector<4x8xindex>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %v) -> vector<4x8xindex> {
    %sum = arith.addi %x, %step : vector<4x8xindex>
    %narrow = arith.index_cast %sum : vector<4x8xindex> to vector<4x8xi16>
    %wide = arith.index_cast %narrow : vector<4x8xi16> to vector<4x8xindex>
    scf.yield %wide : vector<4x8xindex>
  }
  %first = memref.load %m[%c0] : memref<?xf32>
  return %r, %first : vector<4x8xindex>, f32
}
