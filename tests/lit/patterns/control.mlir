// RUN: mlir-assay apply %s --patterns fold_into_pack_and_unpack | FileCheck %s --check-prefixes=CHECK,FOLDED
// RUN: mlir-assay apply %s --patterns fold_into_pack_and_unpack --control single-use | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: mlir-assay check %s --patterns fold_into_pack_and_unpack
// RUN: mlir-assay check %s --patterns fold_into_pack_and_unpack --control single-use
// RUN: %exits 2 mlir-assay apply %s --patterns fold_into_pack_and_unpack --control single_use 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: unknown control function 'single_use'; did you mean 'single-use'?

// CHECK-LABEL: func @pack
// CHECK: %[[T:.*]] = linalg.transpose
// FOLDED: linalg.pack %arg0
// KEPT: linalg.pack %[[T]]
func.func @pack(%a: tensor<4x6xi8>, %d: tensor<6x4xi8>, %e: tensor<3x4x2xi8>) -> (tensor<3x4x2xi8>, tensor<6x4xi8>) {
  %t = linalg.transpose ins(%a : tensor<4x6xi8>) outs(%d : tensor<6x4xi8>) permutation = [1, 0]
  %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<6x4xi8> -> tensor<3x4x2xi8>
  return %r, %t : tensor<3x4x2xi8>, tensor<6x4xi8>
}

// CHECK-LABEL: func @unpack
// CHECK: %[[T:.*]] = linalg.transpose
// FOLDED: linalg.unpack %arg0
// KEPT: linalg.unpack %[[T]]
func.func @unpack(%a: tensor<4x3x2xi8>, %d: tensor<3x4x2xi8>, %e: tensor<6x4xi8>) -> (tensor<6x4xi8>, tensor<3x4x2xi8>) {
  %t = linalg.transpose ins(%a : tensor<4x3x2xi8>) outs(%d : tensor<3x4x2xi8>) permutation = [1, 0, 2]
  %r = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3x4x2xi8> -> tensor<6x4xi8>
  return %r, %t : tensor<6x4xi8>, tensor<3x4x2xi8>
}

// CHECK-LABEL: func @one_user
// CHECK-NOT: linalg.transpose
// CHECK: linalg.pack %arg0
func.func @one_user(%a: tensor<4x6xi8>, %d: tensor<6x4xi8>, %e: tensor<3x4x2xi8>) -> tensor<3x4x2xi8> {
  %t = linalg.transpose ins(%a : tensor<4x6xi8>) outs(%d : tensor<6x4xi8>) permutation = [1, 0]
  %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<6x4xi8> -> tensor<3x4x2xi8>
  return %r : tensor<3x4x2xi8>
}
