// RUN: mlir-assay apply %s --patterns split_vector_transfers --control unmarked | FileCheck %s
// RUN: mlir-assay check %s --patterns split_vector_transfers

// The reads stay ahead of the store, and keep their bounds checks.
// CHECK-LABEL: func @read
// CHECK-COUNT-2: vector.transfer_read {{.*}} {in_bounds = [true, false]} : memref<?x4x?xi8>, vector<{{2x2|1x4}}xi8>
// CHECK-NEXT: memref.store
// CHECK-NEXT: return
func.func @read(%m: memref<?x4x?xi8>, %i: index, %p: i8) -> (vector<2x2xi8>, vector<1x4xi8>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%i, %c0, %c0], %p {in_bounds = [true, false]} : memref<?x4x?xi8>, vector<2x4xi8>
  memref.store %p, %m[%i, %c0, %c0] : memref<?x4x?xi8>
  %a = vector.extract_strided_slice %v {offsets = [0, 2], sizes = [2, 2], strides = [1, 1]} : vector<2x4xi8> to vector<2x2xi8>
  %b = vector.extract_strided_slice %v {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xi8> to vector<1x4xi8>
  return %a, %b : vector<2x2xi8>, vector<1x4xi8>
}

// A piece of lower rank keeps the bounds check of the dimension that it lacks.
// CHECK-LABEL: func @write_tensor
// CHECK: %[[FIRST:.*]] = vector.transfer_write %{{.*}}, %arg0[%arg1, %arg1] : vector<1x2xi8>
// CHECK: %[[SECOND:.*]] = vector.transfer_write %{{.*}}, %[[FIRST]][%{{.*}}, %arg1] : vector<1x2xi8>
// CHECK-NEXT: return %[[SECOND]]
func.func @write_tensor(%t: tensor<?x?xi8>, %i: index, %a: vector<2xi8>, %b: vector<1x2xi8>, %base: vector<2x2xi8>) -> tensor<?x?xi8> {
  %x = vector.insert_strided_slice %b, %base {offsets = [0, 0], strides = [1, 1]} : vector<1x2xi8> into vector<2x2xi8>
  %y = vector.insert_strided_slice %a, %x {offsets = [1, 0], strides = [1]} : vector<2xi8> into vector<2x2xi8>
  %r = vector.transfer_write %y, %t[%i, %i] : vector<2x2xi8>, tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}

// CHECK-LABEL: func @write_memory
// CHECK-COUNT-2: vector.transfer_write {{.*}} : vector<2xi8>
// CHECK-NEXT: return
func.func @write_memory(%m: memref<?xi8>, %i: index, %a: vector<2xi8>, %base: vector<4xi8>) {
  %x = vector.insert_strided_slice %a, %base {offsets = [2], strides = [1]} : vector<2xi8> into vector<4xi8>
  %y = vector.insert_strided_slice %a, %x {offsets = [0], strides = [1]} : vector<2xi8> into vector<4xi8>
  vector.transfer_write %y, %m[%i] : vector<4xi8>, memref<?xi8>
  return
}

// Two lanes are set twice and one never, though the pieces add up to four.
// CHECK-LABEL: func @overlap
// CHECK: vector.transfer_write {{.*}} : vector<4xi8>
func.func @overlap(%m: memref<?xi8>, %i: index, %a: vector<2xi8>, %base: vector<4xi8>) {
  %x = vector.insert_strided_slice %a, %base {offsets = [1], strides = [1]} : vector<2xi8> into vector<4xi8>
  %y = vector.insert_strided_slice %a, %x {offsets = [0], strides = [1]} : vector<2xi8> into vector<4xi8>
  vector.transfer_write %y, %m[%i] : vector<4xi8>, memref<?xi8>
  return
}

// CHECK-LABEL: func @left_whole
// CHECK-COUNT-4: vector.transfer_read {{.*}}, vector<4xi8>
func.func @left_whole(%m: memref<?x?xi8>, %i: index, %p: i8, %mask: vector<4xi1>)
    -> (vector<2xi8>, vector<2xi8>, vector<2xi8>, vector<2xi8>, vector<4xi8>) {
  %masked = vector.transfer_read %m[%i, %i], %p, %mask : memref<?x?xi8>, vector<4xi8>
  %column = vector.transfer_read %m[%i, %i], %p {permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xi8>, vector<4xi8>
  %ignored = vector.transfer_read %m[%i, %i], %p {assay.ignore} : memref<?x?xi8>, vector<4xi8>
  %returned = vector.transfer_read %m[%i, %i], %p : memref<?x?xi8>, vector<4xi8>
  %a = vector.extract_strided_slice %masked {offsets = [2], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  %b = vector.extract_strided_slice %column {offsets = [2], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  %c = vector.extract_strided_slice %ignored {offsets = [2], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  %d = vector.extract_strided_slice %returned {offsets = [2], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  return %a, %b, %c, %d, %returned : vector<2xi8>, vector<2xi8>, vector<2xi8>, vector<2xi8>, vector<4xi8>
}
