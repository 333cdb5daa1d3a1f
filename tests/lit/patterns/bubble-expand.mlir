// RUN: mlir-assay apply %s --patterns bubble_expand | FileCheck %s
// RUN: mlir-assay check %s --patterns bubble_expand --json | FileCheck %s --check-prefix=VERDICT

func.func private @external(f32) -> f32

// VERDICT: "verdict": "{{proved|bounded}}"
// CHECK-LABEL: func @expand_of_call
// CHECK: tensor.expand_shape
// CHECK: %[[R:.*]] = linalg.generic {{.*}} ins(%{{.*}} : tensor<2x2x2xf32>)
// CHECK: func.call @external
// CHECK-NOT: tensor.expand_shape
// CHECK: return %[[R]]
#same = affine_map<(i, j) -> (i, j)>
func.func @expand_of_call(%t: tensor<2x4xf32>, %d: tensor<2x4xf32>) -> tensor<2x2x2xf32> {
  %x = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<2x4xf32>) outs(%d : tensor<2x4xf32>) {
  ^body(%v: f32, %o: f32):
    %y = func.call @external(%v) : (f32) -> f32
    linalg.yield %y : f32
  } -> tensor<2x4xf32>
  %r = tensor.expand_shape %x [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xf32> into tensor<2x2x2xf32>
  return %r : tensor<2x2x2xf32>
}
