// RUN: mlir-assay apply %s --patterns additional_patterns,fold_tensor_empty_extract,FoldPadOfFill | FileCheck %s
// RUN: mlir-assay check %s --patterns additional_patterns,fold_tensor_empty_extract,FoldPadOfFill

func.func private @effect()

// CHECK-LABEL: func @generate
// CHECK-DAG: arith.constant dense<7> : tensor<2x3xindex>
// CHECK-DAG: arith.constant dense<{{.*}}> : tensor<0xindex>
// CHECK: tensor.generate %arg0
// CHECK: tensor.generate
// CHECK: func.call @effect
func.func @generate(%n: index) -> (tensor<2x3xindex>, tensor<0xindex>, tensor<?xindex>, tensor<2xindex>) {
  %seven = arith.constant 7 : index
  %static = tensor.generate { ^body(%i: index, %j: index): tensor.yield %seven : index } : tensor<2x3xindex>
  %none = tensor.generate { ^body(%i: index): tensor.yield %seven : index } : tensor<0xindex>
  %dynamic = tensor.generate %n { ^body(%i: index): tensor.yield %seven : index } : tensor<?xindex>
  %effects = tensor.generate {
  ^body(%i: index):
    func.call @effect() : () -> ()
    tensor.yield %seven : index
  } : tensor<2xindex>
  return %static, %none, %dynamic, %effects : tensor<2x3xindex>, tensor<0xindex>, tensor<?xindex>, tensor<2xindex>
}

// CHECK-LABEL: func @slice_of_empty
// CHECK-NEXT: %[[SMALL:.*]] = tensor.empty() : tensor<2xf32>
// CHECK-NEXT: return %[[SMALL]]
func.func @slice_of_empty(%n: index) -> tensor<2xf32> {
  %e = tensor.empty(%n) : tensor<?x8xf32>
  %r = tensor.extract_slice %e[0, %n] [1, 2] [1, 1] : tensor<?x8xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @shared_or_dynamic
// CHECK-COUNT-2: tensor.extract_slice
func.func @shared_or_dynamic(%n: index) -> (tensor<8xf32>, tensor<2xf32>, tensor<?xf32>) {
  %shared = tensor.empty() : tensor<8xf32>
  %a = tensor.extract_slice %shared[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %single = tensor.empty() : tensor<8xf32>
  %b = tensor.extract_slice %single[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %shared, %a, %b : tensor<8xf32>, tensor<2xf32>, tensor<?xf32>
}

// CHECK-LABEL: func @body_with_effect
// CHECK: tensor.pad
func.func @body_with_effect(%t: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %zero = arith.constant 0.0 : f32
  %f = linalg.fill ins(%zero : f32) outs(%t : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.pad %f low[1, %n] high[%n, 2] {
  ^body(%i: index, %j: index):
    func.call @effect() : () -> ()
    tensor.yield %zero : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
