// RUN: mlir-assay apply %s --patterns tiling_canonicalization | FileCheck %s
// RUN: mlir-assay check %s --patterns tiling_canonicalization

// CHECK-LABEL: func @one_constant
// CHECK-NOT: {{tensor.pad|tensor.extract_slice|linalg.fill}}
// CHECK: %[[FILL:.*]] = linalg.fill
// CHECK-NEXT: return %[[FILL]]
func.func @one_constant(%t: tensor<3x4xf32>) -> tensor<5x6xf32> {
  %zero = arith.constant 0.0 : f32
  %f = linalg.fill ins(%zero : f32) outs(%t : tensor<3x4xf32>) -> tensor<3x4xf32>
  %r = tensor.pad %f low[1, 0] high[1, 2] {
  ^body(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<3x4xf32> to tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}

// CHECK-LABEL: func @equal_constants
// CHECK-NOT: {{tensor.pad|tensor.extract_slice|linalg.fill}}
// CHECK: %[[FILL:.*]] = linalg.fill
// CHECK-NEXT: return %[[FILL]]
func.func @equal_constants(%t: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %zero = arith.constant 0.0 : f32
  %f = linalg.fill ins(%zero : f32) outs(%t : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.pad %f low[1, %n] high[%n, 2] {
  ^body(%i: index, %j: index):
    %same = arith.constant 0.0 : f32
    tensor.yield %same : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @one_slice
// CHECK-NOT: {{tensor.pad|tensor.extract_slice|linalg.fill}}
// CHECK: %[[FILL:.*]] = linalg.fill
// CHECK-NEXT: return %[[FILL]]
func.func @one_slice(%t: tensor<?x?xf32>, %v: f32, %n: index, %m: index) -> tensor<?x?xf32> {
  %f = linalg.fill ins(%v : f32) outs(%t : tensor<?x?xf32>) -> tensor<?x?xf32>
  %s = tensor.extract_slice %f[0, %n] [%m, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %r = tensor.pad %s low[1, %n] high[%n, 2] {
  ^body(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @two_slices
// CHECK-NOT: {{tensor.pad|tensor.extract_slice|linalg.fill}}
// CHECK: %[[FILL:.*]] = linalg.fill
// CHECK-NEXT: return %[[FILL]]
func.func @two_slices(%t: tensor<?x?x?xf32>, %v: f32, %n: index, %m: index) -> tensor<?x?xf32> {
  %f = linalg.fill ins(%v : f32) outs(%t : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %u = tensor.extract_slice %f[0, 0, 1] [%m, %m, %m] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?x?xf32>
  %s = tensor.extract_slice %u[0, %n, 0] [1, 2, %n] [1, 1, 1] : tensor<?x?x?xf32> to tensor<2x?xf32>
  %r = tensor.pad %s low[1, %n] high[%n, 2] {
  ^body(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @larger_fill
// CHECK-NOT: {{tensor.pad|tensor.extract_slice|linalg.fill}}
// CHECK: %[[FILL:.*]] = linalg.fill
// CHECK-NEXT: return %[[FILL]]
func.func @larger_fill(%t: tensor<64x64xf32>, %n: index, %m: index) -> tensor<4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %f = linalg.fill ins(%zero : f32) outs(%t : tensor<64x64xf32>) -> tensor<64x64xf32>
  %s = tensor.extract_slice %f[0, 0] [%m, %m] [1, 1] : tensor<64x64xf32> to tensor<?x?xf32>
  %r = tensor.pad %s low[0, 0] high[%n, %n] {
  ^body(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x?xf32> to tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func @other_zero
// CHECK: tensor.pad
func.func @other_zero(%t: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %f = linalg.fill ins(%zero : f32) outs(%t : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.pad %f low[1, %n] high[%n, 2] {
  ^body(%i: index, %j: index):
    tensor.yield %negative : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
