// A buffer generic with the same input and output is erased as a self-copy although it yields a
// value from outside.
// https://github.com/llvm/llvm-project/pull/130000

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "wrong-value"
// AFTER-DAG: "depends_on": []
// RUN: %exits 0 mlir-assay check %t/before.mlir %t/good.mlir --json \
// RUN:   | FileCheck %s --check-prefix=GOOD
// GOOD-DAG: "verdict": "proved"

//--- before.mlir
#id = affine_map<(i) -> (i)>
func.func @f(%buf: memref<3xi32>, %k: i32) -> i32 {
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%buf : memref<3xi32>) outs(%buf : memref<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %k : i32
  }
  %at = arith.constant 2 : index
  %seen = memref.load %buf[%at] : memref<3xi32>
  return %seen : i32
}

//--- after.mlir
func.func @f(%arg0: memref<3xi32>, %arg1: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %0 = memref.load %arg0[%c2] : memref<3xi32>
  return %0 : i32
}

//--- good.mlir
#id = affine_map<(i) -> (i)>
func.func @f(%buf: memref<3xi32>, %k: i32) -> i32 {
  linalg.fill ins(%k : i32) outs(%buf : memref<3xi32>)
  %at = arith.constant 2 : index
  %seen = memref.load %buf[%at] : memref<3xi32>
  return %seen : i32
}
