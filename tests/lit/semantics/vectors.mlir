// The vector dialect, and the readings that concern it.
// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @reduction_takes_an_order: proved{{.*}}reduction-order
// CHECK: @reduction_drops_a_lane: refuted
// CHECK: @order_becomes_free: tested
// CHECK: @add_merged_into_the_accumulator: refuted
// CHECK: depends on:{{.*}} reduction-boundary
// CHECK: @reduction_over_nothing: proved{{.*}}empty-reduction
// CHECK: @reduction_over_nothing_dropped: refuted
// CHECK: depends on:{{.*}} empty-reduction
// CHECK: @read_to_masked_load: proved{{.*}}transfer-bounds
// CHECK: @read_to_load: refuted: new-ub
// CHECK: @read_claims_in_bounds: refuted: new-ub
// CHECK: depends on:{{.*}} transfer-bounds
// CHECK: @mask_moves_in: proved{{.*}}masked-lanes
// CHECK: @mask_moves_out: refuted: new-poison
// CHECK: depends on:{{.*}} masked-lanes
// CHECK: @gather_of_steps: proved
// CHECK: @gather_to_expand: refuted
// CHECK: @scalable_mask: bounded{{.*}}vscale
// CHECK: @scalable_mask_taken_for_fixed: refuted
// CHECK: @interleave_0d: proved
// CHECK: @interleave_0d_swapped: refuted
// CHECK: @low_byte: proved
// CHECK: @high_byte: refuted
// CHECK: @unpadded_read_to_load: refuted: new-ub
// CHECK: depends on:{{.*}} vector-load-bounds
// CHECK: @load_to_read: proved{{.*}}vector-load-bounds
// CHECK: @read_of_a_poison_tensor: proved{{.*}}speculatable

//--- before.mlir
func.func @reduction_takes_an_order(%v: vector<3xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<3xf32> into f32
  return %r : f32
}
func.func @reduction_drops_a_lane(%v: vector<3xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<3xf32> into f32
  return %r : f32
}
func.func @order_becomes_free(%v: vector<3xf32>) -> f32 {
  %e:3 = vector.to_elements %v : vector<3xf32>
  %s = arith.addf %e#0, %e#1 : f32
  %r = arith.addf %s, %e#2 : f32
  return %r : f32
}
func.func @add_merged_into_the_accumulator(%v: vector<3xf32>, %m: vector<2xf32>) -> f32 {
  %x = vector.extract %m[0] : f32 from vector<2xf32>
  %s = vector.reduction <add>, %v : vector<3xf32> into f32
  %r = arith.addf %s, %x : f32
  return %r : f32
}
func.func @reduction_over_nothing(%v: vector<2xi32>, %a: vector<2xi32>) -> vector<2xi32> {
  %r = vector.multi_reduction <add>, %v, %a [] : vector<2xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
func.func @reduction_over_nothing_dropped(%v: vector<2xi32>, %a: vector<2xi32>) -> vector<2xi32> {
  %r = vector.multi_reduction <add>, %v, %a [] : vector<2xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
func.func @read_to_masked_load(%m: memref<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %m[%i], %p : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @read_to_load(%m: memref<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %m[%i], %p : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @read_claims_in_bounds(%m: memref<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %m[%i], %p : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @mask_moves_in(%m: memref<?xi32>, %i: index, %k: vector<4xi1>, %p: i32) -> vector<4xi32> {
  %r = vector.mask %k { vector.transfer_read %m[%i], %p : memref<?xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}
func.func @mask_moves_out(%m: memref<?xi32>, %i: index, %k: vector<4xi1>, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %m[%i], %p, %k : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @gather_of_steps(%m: memref<?xi32>, %i: index, %k: vector<2xi1>, %p: vector<2xi32>) -> vector<2xi32> {
  %steps = vector.step : vector<2xindex>
  %r = vector.gather %m[%i] [%steps], %k, %p : memref<?xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
func.func @gather_to_expand(%m: memref<?xi32>, %i: index, %k: vector<2xi1>, %p: vector<2xi32>) -> vector<2xi32> {
  %steps = vector.step : vector<2xindex>
  %r = vector.gather %m[%i] [%steps], %k, %p : memref<?xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
func.func @scalable_mask() -> vector<[4]xi1> {
  %r = vector.constant_mask [4] : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
func.func @scalable_mask_taken_for_fixed() -> vector<[4]xi1> {
  %r = vector.constant_mask [4] : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
func.func @interleave_0d(%a: vector<i32>, %b: vector<i32>) -> vector<2xi32> {
  %r = vector.interleave %a, %b : vector<i32> -> vector<2xi32>
  return %r : vector<2xi32>
}
func.func @interleave_0d_swapped(%a: vector<i32>, %b: vector<i32>) -> vector<2xi32> {
  %r = vector.interleave %a, %b : vector<i32> -> vector<2xi32>
  return %r : vector<2xi32>
}
func.func @low_byte(%v: vector<1xi16>) -> i8 {
  %x = vector.extract %v[0] : i16 from vector<1xi16>
  %r = arith.trunci %x : i16 to i8
  return %r : i8
}
func.func @high_byte(%v: vector<1xi16>) -> i8 {
  %x = vector.extract %v[0] : i16 from vector<1xi16>
  %r = arith.trunci %x : i16 to i8
  return %r : i8
}
func.func @unpadded_read_to_load(%m: memref<?xi32>, %i: index) -> vector<4xi32> {
  %p = ub.poison : i32
  %r = vector.transfer_read %m[%i], %p : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @load_to_read(%m: memref<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.load %m[%i] : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @read_of_a_poison_tensor(%t: tensor<?xi32>, %i: index, %p: i32) -> i32 {
  return %p : i32
}

//--- after.mlir
func.func @reduction_takes_an_order(%v: vector<3xf32>) -> f32 {
  %e:3 = vector.to_elements %v : vector<3xf32>
  %s = arith.addf %e#2, %e#0 : f32
  %r = arith.addf %s, %e#1 : f32
  return %r : f32
}
func.func @reduction_drops_a_lane(%v: vector<3xf32>) -> f32 {
  %e:3 = vector.to_elements %v : vector<3xf32>
  %s = arith.addf %e#2, %e#0 : f32
  %r = arith.addf %s, %e#0 : f32
  return %r : f32
}
func.func @order_becomes_free(%v: vector<3xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<3xf32> into f32
  return %r : f32
}
func.func @add_merged_into_the_accumulator(%v: vector<3xf32>, %m: vector<2xf32>) -> f32 {
  %x = vector.extract %m[0] : f32 from vector<2xf32>
  %s = vector.reduction <add>, %v, %x : vector<3xf32> into f32
  return %s : f32
}
func.func @reduction_over_nothing(%v: vector<2xi32>, %a: vector<2xi32>) -> vector<2xi32> {
  %r = arith.addi %v, %a : vector<2xi32>
  return %r : vector<2xi32>
}
func.func @reduction_over_nothing_dropped(%v: vector<2xi32>, %a: vector<2xi32>) -> vector<2xi32> {
  %r = arith.addi %v, %a : vector<2xi32>
  return %v : vector<2xi32>
}
func.func @read_to_masked_load(%m: memref<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %left = arith.subi %n, %i : index
  %mask = vector.create_mask %left : vector<4xi1>
  %pad = vector.broadcast %p : i32 to vector<4xi32>
  %r = vector.maskedload %m[%i], %mask, %pad : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}
func.func @read_to_load(%m: memref<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.load %m[%i] : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @read_claims_in_bounds(%m: memref<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %m[%i], %p {in_bounds = [true]} : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @mask_moves_in(%m: memref<?xi32>, %i: index, %k: vector<4xi1>, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %m[%i], %p, %k : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @mask_moves_out(%m: memref<?xi32>, %i: index, %k: vector<4xi1>, %p: i32) -> vector<4xi32> {
  %r = vector.mask %k { vector.transfer_read %m[%i], %p : memref<?xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}
func.func @gather_of_steps(%m: memref<?xi32>, %i: index, %k: vector<2xi1>, %p: vector<2xi32>) -> vector<2xi32> {
  %steps = vector.step : vector<2xindex>
  %r = vector.maskedload %m[%i], %k, %p : memref<?xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
func.func @gather_to_expand(%m: memref<?xi32>, %i: index, %k: vector<2xi1>, %p: vector<2xi32>) -> vector<2xi32> {
  %steps = vector.step : vector<2xindex>
  %r = vector.expandload %m[%i], %k, %p : memref<?xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
func.func @scalable_mask() -> vector<[4]xi1> {
  %c64 = arith.constant 64 : index
  %r = vector.create_mask %c64 : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
func.func @scalable_mask_taken_for_fixed() -> vector<[4]xi1> {
  %c60 = arith.constant 60 : index
  %r = vector.create_mask %c60 : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
func.func @interleave_0d(%a: vector<i32>, %b: vector<i32>) -> vector<2xi32> {
  %r = vector.shuffle %a, %b [0, 1] : vector<i32>, vector<i32>
  return %r : vector<2xi32>
}
func.func @interleave_0d_swapped(%a: vector<i32>, %b: vector<i32>) -> vector<2xi32> {
  %r = vector.shuffle %a, %b [1, 0] : vector<i32>, vector<i32>
  return %r : vector<2xi32>
}
func.func @low_byte(%v: vector<1xi16>) -> i8 {
  %b = vector.bitcast %v : vector<1xi16> to vector<2xi8>
  %r = vector.extract %b[0] : i8 from vector<2xi8>
  return %r : i8
}
func.func @high_byte(%v: vector<1xi16>) -> i8 {
  %b = vector.bitcast %v : vector<1xi16> to vector<2xi8>
  %r = vector.extract %b[1] : i8 from vector<2xi8>
  return %r : i8
}
func.func @unpadded_read_to_load(%m: memref<?xi32>, %i: index) -> vector<4xi32> {
  %r = vector.load %m[%i] : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @load_to_read(%m: memref<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %m[%i], %p : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @read_of_a_poison_tensor(%t: tensor<?xi32>, %i: index, %p: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[%i] [4] [1] : tensor<?xi32> to tensor<4xi32>
  %v = vector.transfer_read %s[%c0], %p {in_bounds = [true]} : tensor<4xi32>, vector<4xi32>
  return %p : i32
}
