// RUN: mlir-assay apply %s --transform > %t.ours
// RUN: mlir-opt %s --transform-interpreter | diff - %t.ours
// RUN: mlir-assay apply --transform %s | diff - %t.ours
// RUN: mlir-assay check %s --transform -v | FileCheck %s

// A transform op is one step, and the patterns that apply_patterns runs are one each.
// CHECK: @f: proved
// CHECK-NEXT: step 1: transform.structured.generalize: proved
// CHECK-NEXT: step 2: FoldEmptyTensorWithExtractSliceOp on tensor.extract_slice: proved
// CHECK: cse on arith.muli: proved
func.func @f(%a: tensor<2x3xf32>, %n: i32) -> (tensor<3x2xf32>, i32, i32) {
  %large = tensor.empty() : tensor<4x4xf32>
  %small = tensor.extract_slice %large[0, 0] [3, 2] [1, 1] : tensor<4x4xf32> to tensor<3x2xf32>
  %r = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%small : tensor<3x2xf32>) permutation = [1, 0]
  %x = arith.muli %n, %n : i32
  %y = arith.muli %n, %n : i32
  return %r, %x, %y : tensor<3x2xf32>, i32, i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @tidy(%function: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %function {
      transform.apply_patterns.tensor.fold_tensor_empty
    } {apply_cse} : !transform.any_op
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %transpose = transform.structured.match ops{["linalg.transpose"]} in %root : (!transform.any_op) -> !transform.any_op
    %generic = transform.structured.generalize %transpose : (!transform.any_op) -> !transform.any_op
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.include @tidy failures(propagate) (%function) : (!transform.any_op) -> ()
    transform.yield
  }

  // RUN: mlir-assay check %s --transform --entry-point nothing | FileCheck %s --check-prefix=NOTHING
  // NOTHING: @f: unchanged
  transform.named_sequence @nothing(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}

// RUN: %exits 2 mlir-assay check %s --transform --entry-point missing 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: found no transform script: no named sequence @missing
