#transposed = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"]}
#product = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"]}
#packed = {
  indexing_maps = [affine_map<(p, m, n, k) -> (m, k, p)>, affine_map<(p, m, n, k) -> (k, n, p)>, affine_map<(p, m, n, k) -> (m, n)>],
  iterator_types = ["reduction", "parallel", "parallel", "reduction"]}
// SETS: arm_neon.vector_contract_to_i8mm
func.func @f(%a: vector<2x8xi8>, %c: vector<2x2xi32>) -> vector<2x2xi32> {
  %x = arith.extsi %a : vector<2x8xi8> to vector<2x8xi32>
  %r = vector.contract #transposed %x, %x, %c : vector<2x8xi32>, vector<2x8xi32> into vector<2x2xi32>
  return %r : vector<2x2xi32>
}
// SETS: arm_neon.vector_contract_to_bfmmla
func.func @f(%a: vector<2x4xbf16>, %c: vector<2x2xf32>) -> vector<2x2xf32> {
  %r = vector.contract #transposed %a, %a, %c : vector<2x4xbf16>, vector<2x4xbf16> into vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// SETS: arm_sve.vector_contract_to_i8mm
func.func @f(%a: vector<2x8xi8>, %b: vector<[2]x8xi8>, %c: vector<2x[2]xi32>) -> vector<2x[2]xi32> {
  %x = arith.extsi %a : vector<2x8xi8> to vector<2x8xi32>
  %y = arith.extsi %b : vector<[2]x8xi8> to vector<[2]x8xi32>
  %r = vector.contract #transposed %x, %y, %c : vector<2x8xi32>, vector<[2]x8xi32> into vector<2x[2]xi32>
  return %r : vector<2x[2]xi32>
}
// SETS: arm_sve.vector_contract_to_bfmmla
func.func @f(%a: vector<2x4xbf16>, %b: vector<[2]x4xbf16>, %c: vector<2x[2]xf32>) -> vector<2x[2]xf32> {
  %r = vector.contract #transposed %a, %b, %c : vector<2x4xbf16>, vector<[2]x4xbf16> into vector<2x[2]xf32>
  return %r : vector<2x[2]xf32>
}
// SETS: x86vector.vector_contract_to_fma
func.func @f(%a: vector<1x1xf32>, %b: vector<1x8xf32>) -> vector<1x8xf32> {
  %r = vector.contract #product %a, %b, %b : vector<1x1xf32>, vector<1x8xf32> into vector<1x8xf32>
  return %r : vector<1x8xf32>
}
// SETS: x86vector.vector_contract_to_packed_type_dot_product x86vector.vector_contract_bf16_to_fma
func.func @f(%m: memref<1x1x2xbf16>, %n: memref<1x8x2xbf16>, %c: vector<1x8xf32>) -> vector<1x8xf32> {
  %c0 = arith.constant 0 : index
  %a = vector.load %m[%c0, %c0, %c0] : memref<1x1x2xbf16>, vector<1x1x2xbf16>
  %b = vector.load %n[%c0, %c0, %c0] : memref<1x8x2xbf16>, vector<1x8x2xbf16>
  %r = vector.contract #packed %a, %b, %c : vector<1x1x2xbf16>, vector<1x8x2xbf16> into vector<1x8xf32>
  return %r : vector<1x8xf32>
}
// SETS: x86vector.sink_vector_producer_ops
func.func @f(%m: memref<16xf32>, %c: vector<8xf32>) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %a = vector.load %m[%c0] : memref<16xf32>, vector<8xf32>
  %b = vector.load %m[%c8] : memref<16xf32>, vector<8xf32>
  %x = vector.fma %a, %c, %c : vector<8xf32>
  %r = vector.fma %b, %c, %x : vector<8xf32>
  return %r : vector<8xf32>
}
// SETS: gpu.gpu_rewrite_patterns
func.func @f() -> index {
  %r = gpu.global_id x
  return %r : index
}
// SETS: gpu.gpu_shuffle_to_amdgpu
func.func @f(%a: i32) -> i32 {
  %offset = arith.constant 4 : i32
  %width = arith.constant 64 : i32
  %r, %valid = gpu.shuffle xor %a, %offset, %width : i32
  return %r : i32
}
// SETS: gpu.eliminate_barriers canonicalization.gpu
func.func @f(%m: memref<i32>) -> i32 attributes {__parallel_region_boundary_for_test} {
  %r = memref.load %m[] : memref<i32>
  gpu.barrier
  gpu.barrier
  return %r : i32
}
// SETS: canonicalization.acc
func.func @f(%m: memref<f32>) {
  %false = arith.constant false
  %copy = acc.create varPtr(%m : memref<f32>) -> memref<f32>
  acc.enter_data if(%false) dataOperands(%copy : memref<f32>)
  return
}
// SETS: canonicalization.amdgpu
func.func @f(%m: memref<4xf32>) -> f32 {
  %c9 = arith.constant 9 : i32
  %r = amdgpu.raw_buffer_load {boundsCheck = true} %m[%c9] : memref<4xf32>, i32 -> f32
  return %r : f32
}
// SETS: canonicalization.async
func.func @f(%n: index) {
  %group = async.create_group %n : !async.group
  async.await_all %group
  return
}
// SETS: canonicalization.complex
func.func @f(%a: f32) -> f32 {
  %z = complex.create %a, %a : complex<f32>
  %n = complex.neg %z : complex<f32>
  %r = complex.re %n : complex<f32>
  return %r : f32
}
// SETS: canonicalization.mpi
func.func @f(%m: memref<4xf32>, %rank: i32, %world: !mpi.comm) {
  %cast = memref.cast %m : memref<4xf32> to memref<?xf32>
  mpi.send(%cast, %rank, %rank, %world) : memref<?xf32>, i32, i32
  return
}
// SETS: canonicalization.omp
func.func @f(%m: memref<i32>) {
  omp.atomic.update %m : memref<i32> {
  ^body(%old: i32):
    omp.yield(%old : i32)
  }
  return
}
// SETS: canonicalization.shape
func.func @f(%t: tensor<2x3xf32>) -> tensor<?xindex> {
  %r = shape.shape_of %t : tensor<2x3xf32> -> tensor<?xindex>
  return %r : tensor<?xindex>
}
// SETS: canonicalization.shard
shard.grid @grid(shape = 2)
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = shard.all_reduce %t on @grid grid_axes = [] : tensor<4xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// SETS: canonicalization.sparse_tensor
#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(%t: tensor<4xf32, #sparse>, %m: memref<f32>, %a: f32) {
  %space = sparse_tensor.extract_iteration_space %t lvls = 0 : tensor<4xf32, #sparse> -> !sparse_tensor.iter_space<#sparse, lvls = 0>
  sparse_tensor.iterate %it in %space at (%unused) : !sparse_tensor.iter_space<#sparse, lvls = 0> {
    memref.store %a, %m[] : memref<f32>
  }
  return
}
// SETS: canonicalization.spirv
func.func @f(%a: i32, %b: i32) -> i1 {
  %equal = spirv.IEqual %a, %b : i32
  %r = spirv.LogicalNot %equal : i1
  return %r : i1
}
// SETS: canonicalization.tosa
func.func @f(%t: tensor<1x4xf32>) -> tensor<4x1xf32> {
  %r = tosa.transpose %t {perms = array<i32: 1, 0>} : (tensor<1x4xf32>) -> tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}
// SETS: canonicalization.xegpu
#layout = #xegpu.layout<lane_layout = [16], lane_data = [1]>
func.func @f(%a: vector<16xf32>) -> vector<16xf32> {
  %r = xegpu.convert_layout %a <{input_layout = #layout, target_layout = #layout}> : vector<16xf32>
  return %r : vector<16xf32>
}
