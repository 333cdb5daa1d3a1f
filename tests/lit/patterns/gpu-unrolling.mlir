// RUN: mlir-assay apply %s --patterns unroll_vectors_gpu_wmma | FileCheck %s --check-prefixes=CHECK,WMMA
// RUN: mlir-assay apply %s --patterns unroll_vectors_gpu_mma_sync | FileCheck %s --check-prefixes=CHECK,SYNC

#product = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"]}

// CHECK-LABEL: func @half
// WMMA-COUNT-4: vector.transfer_read %arg0{{.*}}, vector<16x16xf16>
// WMMA-COUNT-4: vector.transfer_read %arg1{{.*}}, vector<16x16xf16>
// WMMA-COUNT-4: vector.transfer_read %arg2{{.*}}, vector<16x16xf16>
// WMMA-COUNT-8: vector.contract {{.*}} : vector<16x16xf16>, vector<16x16xf16>
// WMMA-COUNT-4: vector.transfer_write {{.*}} : vector<16x16xf16>
// SYNC-COUNT-4: vector.transfer_read %arg0{{.*}}, vector<16x16xf16>
// SYNC-COUNT-4: vector.transfer_read %arg1{{.*}}, vector<16x16xf16>
// SYNC-COUNT-8: vector.transfer_read %arg2{{.*}}, vector<16x8xf16>
// SYNC-COUNT-16: vector.contract {{.*}} : vector<16x16xf16>, vector<16x8xf16>
// SYNC-COUNT-8: vector.transfer_write {{.*}} : vector<16x8xf16>
func.func @half(%a: memref<32x32xf16>, %b: memref<32x32xf16>, %c: memref<32x32xf16>, %p: f16, %q: f16) {
  %c0 = arith.constant 0 : index
  %x = vector.transfer_read %a[%c0, %c0], %p : memref<32x32xf16>, vector<32x32xf16>
  %y = vector.transfer_read %b[%c0, %c0], %p : memref<32x32xf16>, vector<32x32xf16>
  %z = vector.transfer_read %c[%c0, %c0], %q : memref<32x32xf16>, vector<32x32xf16>
  %r = vector.contract #product %x, %y, %z : vector<32x32xf16>, vector<32x32xf16> into vector<32x32xf16>
  vector.transfer_write %r, %c[%c0, %c0] : vector<32x32xf16>, memref<32x32xf16>
  return
}

// CHECK-LABEL: func @single
// WMMA-COUNT-2: vector.transfer_read %arg0{{.*}}, vector<16x8xf32>
// WMMA-COUNT-2: vector.transfer_read %arg1{{.*}}, vector<8x16xf32>
// WMMA-COUNT-2: vector.contract {{.*}} : vector<16x8xf32>, vector<8x16xf32>
// SYNC-COUNT-2: vector.transfer_read %arg0{{.*}}, vector<16x8xf32>
// SYNC-COUNT-4: vector.transfer_read %arg1{{.*}}, vector<8x8xf32>
// SYNC-COUNT-4: vector.contract {{.*}} : vector<16x8xf32>, vector<8x8xf32>
func.func @single(%a: memref<16x16xf32>, %b: memref<16x16xf32>, %c: memref<16x16xf32>, %p: f32, %q: f32) {
  %c0 = arith.constant 0 : index
  %x = vector.transfer_read %a[%c0, %c0], %p : memref<16x16xf32>, vector<16x16xf32>
  %y = vector.transfer_read %b[%c0, %c0], %p : memref<16x16xf32>, vector<16x16xf32>
  %z = vector.transfer_read %c[%c0, %c0], %q : memref<16x16xf32>, vector<16x16xf32>
  %r = vector.contract #product %x, %y, %z : vector<16x16xf32>, vector<16x16xf32> into vector<16x16xf32>
  vector.transfer_write %r, %c[%c0, %c0] : vector<16x16xf32>, memref<16x16xf32>
  return
}

// CHECK-LABEL: func @byte
// SYNC-COUNT-2: vector.contract {{.*}} : vector<16x32xi8>, vector<32x8xi8>
func.func @byte(%a: memref<16x64xi8>, %b: memref<64x8xi8>, %c: memref<16x8xi32>, %p: i8, %q: i32) {
  %c0 = arith.constant 0 : index
  %x = vector.transfer_read %a[%c0, %c0], %p : memref<16x64xi8>, vector<16x64xi8>
  %y = vector.transfer_read %b[%c0, %c0], %p : memref<64x8xi8>, vector<64x8xi8>
  %z = vector.transfer_read %c[%c0, %c0], %q : memref<16x8xi32>, vector<16x8xi32>
  %r = vector.contract #product %x, %y, %z : vector<16x64xi8>, vector<64x8xi8> into vector<16x8xi32>
  vector.transfer_write %r, %c[%c0, %c0] : vector<16x8xi32>, memref<16x8xi32>
  return
}

// CHECK-LABEL: func @nibble
// SYNC-COUNT-2: vector.contract {{.*}} : vector<16x64xi4>, vector<64x8xi4>
func.func @nibble(%a: memref<16x128xi4>, %b: memref<128x8xi4>, %c: memref<16x8xi32>, %p: i4, %q: i32) {
  %c0 = arith.constant 0 : index
  %x = vector.transfer_read %a[%c0, %c0], %p : memref<16x128xi4>, vector<16x128xi4>
  %y = vector.transfer_read %b[%c0, %c0], %p : memref<128x8xi4>, vector<128x8xi4>
  %z = vector.transfer_read %c[%c0, %c0], %q : memref<16x8xi32>, vector<16x8xi32>
  %r = vector.contract #product %x, %y, %z : vector<16x128xi4>, vector<128x8xi4> into vector<16x8xi32>
  vector.transfer_write %r, %c[%c0, %c0] : vector<16x8xi32>, memref<16x8xi32>
  return
}

// The reduction is outermost and the lhs's rows come next, however the loops are numbered.
// CHECK-LABEL: func @order
// WMMA: %arg0 {offsets = [0, 0]
// WMMA-NEXT: %arg1 {offsets = [0, 0]
// WMMA: %arg0 {offsets = [0, 0]
// WMMA-NEXT: %arg1 {offsets = [0, 16]
// WMMA: %arg0 {offsets = [16, 0]
// WMMA-NEXT: %arg1 {offsets = [0, 0]
// WMMA: %arg0 {offsets = [16, 0]
// WMMA-NEXT: %arg1 {offsets = [0, 16]
// WMMA: %arg0 {offsets = [0, 16]
// WMMA-NEXT: %arg1 {offsets = [16, 0]
func.func @order(%a: vector<32x32xf16>, %b: vector<32x32xf16>, %c: vector<32x32xf16>) -> vector<32x32xf16> {
  %r = vector.contract {
    indexing_maps = [affine_map<(n, k, m) -> (m, k)>, affine_map<(n, k, m) -> (k, n)>, affine_map<(n, k, m) -> (m, n)>],
    iterator_types = ["parallel", "reduction", "parallel"]} %a, %b, %c : vector<32x32xf16>, vector<32x32xf16> into vector<32x32xf16>
  return %r : vector<32x32xf16>
}

// CHECK-LABEL: func @masked
// CHECK-NEXT: vector.mask {{.*}} vector.contract {{.*}} into vector<32x32xf16>
func.func @masked(%a: vector<32x32xf16>, %mask: vector<32x32x32xi1>) -> vector<32x32xf16> {
  %r = vector.mask %mask { vector.contract #product %a, %a, %a : vector<32x32xf16>, vector<32x32xf16> into vector<32x32xf16> } : vector<32x32x32xi1> -> vector<32x32xf16>
  return %r : vector<32x32xf16>
}

// CHECK-LABEL: func @contradictory_kinds
// CHECK-NEXT: vector.contract {{.*}} into vector<16x1xi32>
func.func @contradictory_kinds(%a: vector<16x64xi8>, %b: vector<64x1xi8>, %c: vector<16x1xi32>) -> vector<16x1xi32> {
  %r = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "reduction", "reduction"]} %a, %b, %c : vector<16x64xi8>, vector<64x1xi8> into vector<16x1xi32>
  return %r : vector<16x1xi32>
}
