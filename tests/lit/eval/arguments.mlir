// RUN: mlir-assay eval %s --entry scale --arg '[[1, 2], [3, poison]]' --arg 10 | FileCheck %s
// CHECK: given %arg0: tensor<?x?xi32> = {{\[\[}}1, 2], [3, poison]]
// CHECK: result 0: tensor<?x?xi32> = {{\[\[}}10, 20], [30, poison]]

// Arguments that are left out come from the seed.
// RUN: mlir-assay eval %s --entry scale --arg _ --arg 0 --seed 1 > %t.one
// RUN: mlir-assay eval %s --entry scale --arg _ --arg 0 --seed 1 | diff - %t.one
// RUN: mlir-assay eval %s --entry scale --arg _ --arg 0 --seed 2 | not diff - %t.one
// RUN: FileCheck %s --check-prefix=RANDOM < %t.one
// RANDOM: given %arg1: i32 = 0
func.func @scale(%t: tensor<?x?xi32>, %x: i32) -> tensor<?x?xi32> {
  %f = linalg.fill ins(%x : i32) outs(%t : tensor<?x?xi32>) -> tensor<?x?xi32>
  %r = arith.muli %t, %f : tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// RUN: mlir-assay eval %s --entry @store --arg 0.5 --arg -0.0 --json | FileCheck %s --check-prefix=JSON
// JSON: {"function": "store", "end": "finished", "message": "", "arguments": [{{.*}}], "outputs": [{{.*}}"values": ["-0{{(\.0)?}}", "0.5"]
func.func @store(%m: memref<2xf32>, %x: f32) {
  affine.store %x, %m[0] : memref<2xf32>
  return
}

// RUN: mlir-assay eval %s --entry target --vscale 3 --index-width 32 | FileCheck %s --check-prefix=TARGET
// TARGET: result 0: index = 3
// TARGET: result 1: index = 32
func.func @target() -> (index, index) {
  %v = vector.vscale
  %w = index.sizeof
  return %v, %w : index, index
}

// RUN: %exits 2 mlir-assay eval %s 2>&1 | FileCheck %s --check-prefix=ENTRY
// ENTRY: has no function @main with a body; it has @scale, @store, @target; name one with --entry
// RUN: %exits 2 mlir-assay eval %s --entry scale --arg '[[1, 2], [3]]' 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: %exits 2 mlir-assay eval %s --entry scale --arg seven 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: %exits 2 mlir-assay eval %s --entry store --arg '[1, 2, 3]' 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: %exits 2 mlir-assay eval %s --entry scale --arg 1 --arg 4294967296 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: %exits 2 mlir-assay eval %s --entry target --arg 1 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: {{.*}}arg
// RUN: %exits 2 mlir-assay eval %s --entry target --vscale 17 2>&1 | FileCheck %s --check-prefix=VSCALE
// VSCALE: --vscale is from 1 to 16
