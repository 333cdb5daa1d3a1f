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

// RUN: mlir-assay eval %s --entry runner | FileCheck %s --check-prefix=RUNNER
// RUNNER: [(1.5,-2), (0,3)]
// RUNNER: [A, b]
// RUNNER-NEXT: 1
// RUNNER-NEXT: 1
// RUNNER-NEXT: -1
func.func private @printMemrefC64(tensor<*xcomplex<f64>>)
func.func private @printMemrefI8(tensor<2xi8>)
func.func private @verifyMemRefC64(tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>) -> i64
func.func private @verifyMemRefF32(tensor<*xf32>, tensor<*xf32>) -> i64
func.func @runner() {
  %z = arith.constant dense<[(1.5, -2.0), (0.0, 3.0)]> : tensor<2xcomplex<f64>>
  %w = arith.constant dense<[(1.5, 2.0), (-0.0, 3.0)]> : tensor<2xcomplex<f64>>
  %any = tensor.cast %z : tensor<2xcomplex<f64>> to tensor<*xcomplex<f64>>
  call @printMemrefC64(%any) : (tensor<*xcomplex<f64>>) -> ()
  %letters = arith.constant dense<[65, 98]> : tensor<2xi8>
  call @printMemrefI8(%letters) : (tensor<2xi8>) -> ()
  %parts = call @verifyMemRefC64(%z, %w) : (tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>) -> i64
  vector.print %parts : i64
  %a = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %b = arith.constant dense<[1.0000001, 2.001]> : tensor<2xf32>
  %c = arith.constant dense<1.0> : tensor<3xf32>
  %ua = tensor.cast %a : tensor<2xf32> to tensor<*xf32>
  %ub = tensor.cast %b : tensor<2xf32> to tensor<*xf32>
  %uc = tensor.cast %c : tensor<3xf32> to tensor<*xf32>
  %close = call @verifyMemRefF32(%ua, %ub) : (tensor<*xf32>, tensor<*xf32>) -> i64
  vector.print %close : i64
  %shapes = call @verifyMemRefF32(%ua, %uc) : (tensor<*xf32>, tensor<*xf32>) -> i64
  vector.print %shapes : i64
  return
}
