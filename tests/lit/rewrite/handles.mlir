// RUN: %exits 1 mlir-assay check %s --patterns canonicalization | FileCheck %s
// RUN: mlir-assay check %s --patterns canonicalization --tracking conservative -v | FileCheck %s --check-prefix=CONSERVATIVE
// RUN: %exits 1 mlir-assay check %s --patterns canonicalization --json | FileCheck %s --check-prefix=JSON

// MLIR's listener steps over both casts, and moves the handle of %sum to %first.
// CHECK: @lossy_cast: refuted: wrong-handle in tracking:upstream-skips-casts, after fold:arith.addi
// CHECK-NEXT: a handle moved from `%3 = arith.addi %2, %c0_i32` to `%0 = arith.addi %arg0, %arg1`
// CONSERVATIVE: @lossy_cast: proved
// CONSERVATIVE: lost the handle of arith.addi: it was replaced by arith.extui
// JSON: "function": "lossy_cast"{{.*}}"kind": "wrong-handle"{{.*}}"pattern": "tracking:upstream-skips-casts", "root_op": ""
func.func @lossy_cast(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %first = arith.addi %a, %b : i32
  %narrow = arith.trunci %first : i32 to i8
  %wide = arith.extui %narrow : i8 to i32
  %sum = arith.addi %wide, %zero : i32
  return %sum : i32
}

// Another folder meets the same rule, and it is the same fault.
// JSON: "function": "other_folder"{{.*}}"pattern": "tracking:upstream-skips-casts", "root_op": ""
func.func @other_folder(%a: i32, %b: i32) -> i32 {
  %one = arith.constant 1 : i32
  %first = arith.muli %a, %b : i32
  %narrow = arith.trunci %first : i32 to i8
  %wide = arith.extsi %narrow : i8 to i32
  %product = arith.muli %wide, %one : i32
  return %product : i32
}

// CHECK: @same_value: proved (1 step)
// CONSERVATIVE: @same_value: proved (1 step, 1 handle lost)
// CONSERVATIVE: it was replaced by an op that existed before
func.func @same_value(%a: tensor<2x3xf32>, %d: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %turned = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%d : tensor<3x2xf32>) permutation = [1, 0]
  %same = linalg.transpose ins(%turned : tensor<3x2xf32>) outs(%d : tensor<3x2xf32>) permutation = [0, 1]
  return %same : tensor<3x2xf32>
}

// Both policies follow a new op of the same name through the cast that restores its type.
// CHECK: @through_cast: proved ({{[0-9]}} steps)
// CONSERVATIVE: @through_cast: proved ({{[0-9]}} steps)
func.func @through_cast(%a: tensor<8xf32>) -> tensor<?xf32> {
  %four = arith.constant 4 : index
  %slice = tensor.extract_slice %a[0] [%four] [1] : tensor<8xf32> to tensor<?xf32>
  return %slice : tensor<?xf32>
}
