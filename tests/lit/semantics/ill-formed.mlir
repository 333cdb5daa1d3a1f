// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir | FileCheck %s

// Hoisting a loop that MLIR's documentation rules out is no fault of the rewrite.
// CHECK: @zero_step: unsupported{{.*}}a constant step that is not positive

// The copy differs from the buffer only if the callee writes a buffer that was cast.
// CHECK: @call_after_cast: refuted
// CHECK: depends on:{{.*}} buffer-casts

//--- before.mlir
func.func private @external()
func.func @zero_step(%n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 4 step 0 {
    }
  }
  return
}
func.func @call_after_cast(%a: memref<2xi32>) -> tensor<2xi32> {
  %t = bufferization.to_tensor %a : memref<2xi32> to tensor<2xi32>
  call @external() : () -> ()
  return %t : tensor<2xi32>
}

//--- after.mlir
func.func private @external()
func.func @zero_step(%n: index) {
  affine.for %j = 0 to 4 step 0 {
  }
  return
}
func.func @call_after_cast(%a: memref<2xi32>) -> tensor<2xi32> {
  call @external() : () -> ()
  %t = bufferization.to_tensor %a : memref<2xi32> to tensor<2xi32>
  return %t : tensor<2xi32>
}
