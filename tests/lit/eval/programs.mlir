memref.global "private" @table : memref<2xi32> = dense<[5, 6]>
func.func private @elsewhere()

// RUN: mlir-assay eval %s | FileCheck %s
// CHECK: the table
// CHECK-NEXT: ( 5, 6 )
func.func @main() {
  %m = memref.get_global @table : memref<2xi32>
  %v = affine.vector_load %m[0] : memref<2xi32>, vector<2xi32>
  vector.print str "the table\n"
  vector.print %v : vector<2xi32>
  return
}

// RUN: %exits 1 mlir-assay eval %s --entry divide --arg 0 2>%t.err | FileCheck %s --check-prefix=STOPS --implicit-check-not=afterwards
// RUN: FileCheck %s --check-prefix=CARET --strict-whitespace < %t.err
// RUN: %exits 1 mlir-assay eval %s --entry divide --arg 0 --keep-going 2>%t.err | FileCheck %s --check-prefixes=STOPS,GOES
// RUN: FileCheck %s --check-prefix=CARET --strict-whitespace < %t.err
// RUN: %exits 1 mlir-assay eval %s --entry divide --arg 0 --json | FileCheck %s --check-prefix=JSON
// STOPS: first
// GOES: afterwards
// JSON: "end": "undefined", "message": "the divisor is zero"{{.*}}"printed": "first\n"
func.func @divide(%x: i32) {
  vector.print str "first\n"
  // CARET: programs.mlir:[[@LINE+3]]:8: error: arith.divui is undefined: the divisor is zero
  // CARET-NEXT: %q = arith.divui
  // CARET-NEXT: {{^}}       ^
  %q = arith.divui %x, %x : i32
  vector.print str "afterwards\n"
  return
}

// RUN: %exits 1 mlir-assay eval %s --entry race 2>&1 | FileCheck %s --check-prefix=RACE
// RACE: affine.store is undefined: another iteration of the parallel loop writes the same memory
func.func @race(%m: memref<index>) {
  affine.parallel (%i) = (0) to (2) {
    affine.store %i, %m[] : memref<index>
  }
  return
}

// RUN: %exits 3 mlir-assay eval %s --entry external 2>&1 | FileCheck %s --check-prefix=EXTERNAL
// EXTERNAL: error: cannot go on: the external function @elsewhere cannot be run
func.func @external() {
  call @elsewhere() : () -> ()
  return
}

// RUN: %exits 3 mlir-assay eval %s --entry endless 2>&1 | FileCheck %s --check-prefix=DEEP
// DEEP: nesting this deep, counted through calls, is not supported
func.func @endless() {
  affine.for %a = 0 to 1 { affine.for %b = 0 to 1 { affine.for %c = 0 to 1 {
    affine.for %d = 0 to 1 { affine.for %e = 0 to 1 { affine.for %f = 0 to 1 {
      func.call @endless() : () -> ()
    }}}
  }}}
  return
}
