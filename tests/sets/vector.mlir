!v = vector<2x4xi8>
#product = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"]}
// SETS: vector.lower_contraction vector.lower_contraction_fully vector.contract_to_matmul_transposed
// SETS: prepare_vector_to_mma vector.contract_to_matrix_intrinsic vector.unroll
// SETS: vector.fold_arith_extension
func.func @f(%a: !v, %b: vector<4x2xi8>, %c: vector<2x2xi32>) -> vector<2x2xi32> {
  %x = arith.extsi %a : !v to vector<2x4xi32>
  %y = arith.extsi %b : vector<4x2xi8> to vector<4x2xi32>
  %r = vector.contract #product %x, %y, %c : vector<2x4xi32>, vector<4x2xi32> into vector<2x2xi32>
  return %r : vector<2x2xi32>
}
// SETS: prepare_vector_to_mma
func.func @f(%m: memref<2x2xi8>, %p: i8) -> vector<2x2xi8> {
  %c0 = arith.constant 0 : index
  %x = vector.transfer_read %m[%c0, %c0], %p {in_bounds = [true, true]} : memref<2x2xi8>, vector<2x2xi8>
  %r = vector.transpose %x, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %r : vector<2x2xi8>
}
// SETS: unroll_vectors_gpu_wmma unroll_vectors_gpu_mma_sync gpu.unroll_vectors_subgroup_mma
func.func @f(%a: vector<32x16xi8>, %t: tensor<32x16xi8>) -> tensor<32x16xi8> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_write %a, %t[%c0, %c0] : vector<32x16xi8>, tensor<32x16xi8>
  return %r : tensor<32x16xi8>
}
// SETS: vector.lower_transpose vector.transpose_to_matrix_intrinsic
func.func @f(%a: vector<4x8xf32>) -> vector<8x4xf32> {
  %r = vector.transpose %a, [1, 0] : vector<4x8xf32> to vector<8x4xf32>
  return %r : vector<8x4xf32>
}
// SETS: canonicalization.vector vector.lower_broadcast vector.sink_ops
func.func @f(%a: vector<4xi8>) -> !v {
  %x = vector.broadcast %a : vector<4xi8> to vector<1x4xi8>
  %y = vector.broadcast %x : vector<1x4xi8> to !v
  %r = arith.addi %y, %y : !v
  return %r : !v
}
// SETS: canonicalization.vector vector.lower_create_mask vector.lower_masks vector_to_vector
func.func @f(%n: index) -> (vector<2x4xi1>, vector<1x4xi1>, vector<4xi1>) {
  %c1 = arith.constant 1 : index
  %x = vector.create_mask %c1, %n : vector<2x4xi1>
  %y = vector.create_mask %c1, %c1 : vector<1x4xi1>
  %z = vector.create_mask %c1 : vector<4xi1>
  return %x, %y, %z : vector<2x4xi1>, vector<1x4xi1>, vector<4xi1>
}
// SETS: vector.materialize_masks
func.func @f(%n: index) -> vector<4xi1> {
  %r = vector.create_mask %n : vector<4xi1>
  return %r : vector<4xi1>
}
// SETS: rank_reducing_vector vector.cast_away_vector_leading_one_dim
// SETS: vector.drop_unit_dims_with_shape_cast
func.func @f(%a: vector<1x4xi8>) -> vector<1x4xi8> {
  %r = arith.addi %a, %a : vector<1x4xi8>
  return %r : vector<1x4xi8>
}
// SETS: vector.lower_shape_cast vector.lower_bitcast
func.func @f(%a: !v) -> vector<4xi16> {
  %x = vector.bitcast %a : !v to vector<2x2xi16>
  %r = vector.shape_cast %x : vector<2x2xi16> to vector<4xi16>
  return %r : vector<4xi16>
}
// SETS: bubble_vector_bitcast
func.func @f(%a: vector<2xi16>) -> i8 {
  %x = vector.bitcast %a : vector<2xi16> to vector<4xi8>
  %r = vector.extract %x[3] : i8 from vector<4xi8>
  return %r : i8
}
// SETS: vector.break_down_bitcast
func.func @f(%a: vector<8xi8>) -> vector<4xi16> {
  %r = vector.bitcast %a : vector<8xi8> to vector<4xi16>
  return %r : vector<4xi16>
}
// SETS: vector.rewrite_narrow_types
func.func @f(%a: vector<4xi4>) -> vector<4xi32> {
  %r = arith.extsi %a : vector<4xi4> to vector<4xi32>
  return %r : vector<4xi32>
}
// SETS: vector.lower_multi_reduction lower-vector-multi-reduction vector.reduction_to_contract
func.func @f(%a: !v, %b: !v, %c: vector<2xi8>) -> vector<2xi8> {
  %p = arith.muli %a, %b : !v
  %r = vector.multi_reduction <add>, %p, %c [1] : !v to vector<2xi8>
  return %r : vector<2xi8>
}
// SETS: vector.break_down_reduction vector.fold_chained_reductions
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %c: i8) -> i8 {
  %x = vector.reduction <add>, %a, %c : vector<2xi8> into i8
  %r = vector.reduction <add>, %b, %x : vector<2xi8> into i8
  return %r : i8
}
// SETS: vector.lower_outerproduct
func.func @f(%a: vector<2xi8>, %b: vector<4xi8>) -> !v {
  %r = vector.outerproduct %a, %b : vector<2xi8>, vector<4xi8>
  return %r : !v
}
// SETS: vector.elementwise_to_vector
func.func @f(%a: vector<2xi8>, %b: vector<4xi8>) -> !v {
  %x = vector.broadcast %a : vector<2xi8> to vector<4x2xi8>
  %t = vector.transpose %x, [1, 0] : vector<4x2xi8> to !v
  %y = vector.broadcast %b : vector<4xi8> to !v
  %r = arith.muli %t, %y : !v
  return %r : !v
}
// SETS: vector.lower_scan
func.func @f(%a: !v, %b: vector<2xi8>) -> !v {
  %r:2 = vector.scan <add>, %a, %b {inclusive = false, reduction_dim = 1} : !v, vector<2xi8>
  return %r#0 : !v
}
// SETS: vector.lower_interleave vector.interleave_to_shuffle
func.func @f(%a: vector<2x2xi8>, %b: vector<2xi8>, %c: vector<2xi8>) -> (!v, vector<4xi8>) {
  %r = vector.interleave %a, %a : vector<2x2xi8> -> !v
  %s = vector.interleave %b, %c : vector<2xi8> -> vector<4xi8>
  return %r, %s : !v, vector<4xi8>
}
// SETS: vector.lower_shuffle vector.lower_step
func.func @f(%a: vector<2xindex>) -> vector<3xindex> {
  %s = vector.step : vector<4xindex>
  %r = vector.shuffle %a, %s [1, 4, 0] : vector<2xindex>, vector<4xindex>
  return %r : vector<3xindex>
}
// SETS: vector.rank_reduce_fma
func.func @f(%a: vector<2x2xf32>) -> vector<2x2xf32> {
  %r = vector.fma %a, %a, %a : vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// SETS: vector.unroll_to_elements vector.unroll_from_elements
func.func @f(%a: vector<2x2xi8>) -> vector<2x2xi8> {
  %e:4 = vector.to_elements %a : vector<2x2xi8>
  %r = vector.from_elements %e#3, %e#1, %e#0, %e#0 : vector<2x2xi8>
  return %r : vector<2x2xi8>
}
// SETS: vector.shuffle_tree lower-vector-to-from-elements-to-shuffle-tree
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<3xi8> {
  %x:2 = vector.to_elements %a : vector<2xi8>
  %y:2 = vector.to_elements %b : vector<2xi8>
  %r = vector.from_elements %y#1, %x#0, %x#1 : vector<3xi8>
  return %r : vector<3xi8>
}
// SETS: vector.decompose_strided_slices vector.lower_strided_slices
// SETS: vector.strided_slice_to_extracts
func.func @f(%a: !v, %b: vector<4xi8>) -> (vector<2x2xi8>, vector<2xi8>) {
  %r = vector.extract_strided_slice %a {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : !v to vector<2x2xi8>
  %s = vector.extract_strided_slice %b {offsets = [1], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  return %r, %s : vector<2x2xi8>, vector<2xi8>
}
// SETS: vector.lower_gather vector.gather_to_conditional_loads
func.func @f(%m: memref<8xi8>, %mask: vector<2x2xi1>, %p: vector<2x2xi8>) -> vector<2x2xi8> {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<[[1, 5], [7, 0]]> : vector<2x2xindex>
  %r = vector.gather %m[%c0] [%at], %mask, %p : memref<8xi8>, vector<2x2xindex>, vector<2x2xi1>, vector<2x2xi8> into vector<2x2xi8>
  return %r : vector<2x2xi8>
}
// SETS: vector.emulate_masked_load_store
func.func @f(%m: memref<8xi8>, %p: vector<2xi8>) -> vector<2xi8> {
  %c1 = arith.constant 1 : index
  %mask = arith.constant dense<[false, true]> : vector<2xi1>
  %r = vector.maskedload %m[%c1], %mask, %p : memref<8xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  return %r : vector<2xi8>
}
// SETS: vector.sink_mem_ops
func.func @f(%m: memref<8xi8>) -> i8 {
  %c1 = arith.constant 1 : index
  %x = vector.load %m[%c1] : memref<8xi8>, vector<4xi8>
  %r = vector.extract %x[2] : i8 from vector<4xi8>
  return %r : i8
}
// SETS: vector.lower_transfer vector.lower_scalar_transfers
func.func @f(%m: memref<8xi8>, %n: memref<i8>, %p: i8) -> (i8, vector<i8>) {
  %c1 = arith.constant 1 : index
  %x = vector.transfer_read %m[%c1], %p {in_bounds = [true]} : memref<8xi8>, vector<4xi8>
  %r = vector.extract %x[2] : i8 from vector<4xi8>
  %s = vector.transfer_read %n[], %p : memref<i8>, vector<i8>
  return %r, %s : i8, vector<i8>
}
// SETS: vector.transfer_to_scf convert-vector-to-scf vector.flatten_transfers
// SETS: vector.drop_inner_most_unit_dims_from_xfer_ops vector.rank_reducing_subview_patterns
func.func @f(%m: memref<2x2x1xi8>, %p: i8) -> vector<2x2x1xi8> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0, %c0, %c0], %p {in_bounds = [true, true, true]} : memref<2x2x1xi8>, vector<2x2x1xi8>
  return %r : vector<2x2x1xi8>
}
// SETS: lower_transfer_op_permutations vector.transfer_permutation_patterns
func.func @f(%t: tensor<4x2xi8>, %p: i8) -> !v {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %t[%c0, %c0], %p {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<4x2xi8>, !v
  return %r : !v
}
// SETS: lower_vector_masks vector.lower_masked_transfers lower-vector-mask
func.func @f(%t: tensor<8xi8>, %mask: vector<4xi1>, %p: i8) -> vector<4xi8> {
  %c1 = arith.constant 1 : index
  %r = vector.mask %mask { vector.transfer_read %t[%c1], %p : tensor<8xi8>, vector<4xi8> } : vector<4xi1> -> vector<4xi8>
  return %r : vector<4xi8>
}
// SETS: split_vector_transfers vector.split_transfer_full_partial
func.func @f(%m: memref<?xi8>, %p: i8) -> vector<2xi8> {
  %c0 = arith.constant 0 : index
  %x = vector.transfer_read %m[%c0], %p : memref<?xi8>, vector<4xi8>
  %r = vector.extract_strided_slice %x {offsets = [2], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  return %r : vector<2xi8>
}
// SETS: forward-vector-transfers
func.func @f(%m: memref<4xi8>, %a: vector<4xi8>, %p: i8) -> vector<4xi8> {
  %c0 = arith.constant 0 : index
  vector.transfer_write %a, %m[%c0] {in_bounds = [true]} : vector<4xi8>, memref<4xi8>
  %r = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<4xi8>, vector<4xi8>
  return %r : vector<4xi8>
}
// SETS: hoist-redundant-vector-transfers hoist-redundant-vector-broadcasts
func.func @f(%m: memref<4xi8>, %a: vector<1x4xi8>, %p: i8) -> vector<1x4xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %a) -> vector<1x4xi8> {
    %x = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<4xi8>, vector<4xi8>
    %row = vector.extract %sum[0] : vector<4xi8> from vector<1x4xi8>
    %y = arith.addi %x, %row : vector<4xi8>
    vector.transfer_write %y, %m[%c0] {in_bounds = [true]} : vector<4xi8>, memref<4xi8>
    %next = vector.broadcast %y : vector<4xi8> to vector<1x4xi8>
    scf.yield %next : vector<1x4xi8>
  }
  return %r : vector<1x4xi8>
}
