// SETS: additional_patterns tensor.rewrite_as_constant linalg.to_destination_style
func.func @f() -> tensor<2x3xf32> {
  %c = arith.constant 1.5 : f32
  %r = tensor.generate {
  ^body(%i: index, %j: index):
    tensor.yield %c : f32
  } : tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// SETS: fold_tensor_empty_extract tensor.fold_tensor_empty bufferization.empty_to_alloc_tensor
// SETS: empty-tensor-to-alloc-tensor
func.func @f() -> tensor<2xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %r = tensor.extract_slice %e[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// SETS: canonicalization.tensor memref.resolve_shaped_type_result_dims
// SETS: memref.resolve_ranked_shaped_type_result_dims resolve-shaped-type-result-dims
// SETS: resolve-ranked-shaped-type-result-dims
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %e = tensor.empty(%n) : tensor<?xf32>
  %r = tensor.dim %e, %c0 : tensor<?xf32>
  return %r : index
}
// SETS: fold_tensor_subsets tensor.merge_consecutive_insert_extract_slice
func.func @f(%t: tensor<8xf32>) -> tensor<2xf32> {
  %s = tensor.extract_slice %t[1] [5] [1] : tensor<8xf32> to tensor<5xf32>
  %r = tensor.extract_slice %s[2] [2] [1] : tensor<5xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// SETS: tensor.fold_tensor_subset_ops tensor.fold_tensor_subset_ops_into_vector_transfers
// SETS: fold-tensor-subset-ops
func.func @f(%t: tensor<8xf32>, %p: f32) -> vector<2xf32> {
  %c1 = arith.constant 1 : index
  %s = tensor.extract_slice %t[1] [5] [1] : tensor<8xf32> to tensor<5xf32>
  %r = vector.transfer_read %s[%c1], %p {in_bounds = [true]} : tensor<5xf32>, vector<2xf32>
  return %r : vector<2xf32>
}
// SETS: fold_reassociative_reshapes tensor.reassociative_reshape_folding
func.func @f(%t: tensor<4x4xf32>) -> tensor<1x4xf32> {
  %s = tensor.extract_slice %t[1, 0] [1, 4] [1, 1] : tensor<4x4xf32> to tensor<4xf32>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// SETS: tensor.drop_redundant_insert_slice_rank_expansion
func.func @f(%t: tensor<4x4xf32>, %d: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %s = tensor.extract_slice %t[1, 0] [1, 4] [1, 1] : tensor<4x4xf32> to tensor<4xf32>
  %r = tensor.insert_slice %s into %d[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// SETS: tensor.bubble_up_extract_slice
func.func @f(%t: tensor<8xf32>) -> tensor<1x4xf32> {
  %e = tensor.expand_shape %t [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %r = tensor.extract_slice %e[1, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// SETS: tensor.bubble_up_expand_shape tensor.fold_collapse_extract
func.func @f(%t: tensor<2x3x4xf32>, %i: index) -> (tensor<6x2x2xf32>, f32) {
  %c = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %r = tensor.expand_shape %c [[0], [1, 2]] output_shape [6, 2, 2] : tensor<6x4xf32> into tensor<6x2x2xf32>
  %d = tensor.collapse_shape %t [[0], [1, 2]] : tensor<2x3x4xf32> into tensor<2x12xf32>
  %x = tensor.extract %d[%i, %i] : tensor<2x12xf32>
  return %r, %x : tensor<6x2x2xf32>, f32
}
// SETS: tensor.fold_constant_extract_slice
func.func @f() -> tensor<2xi8> {
  %c = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %r = tensor.extract_slice %c[1] [2] [2] : tensor<4xi8> to tensor<2xi8>
  return %r : tensor<2xi8>
}
// SETS: tensor.decompose_concat reify-result-shapes
func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<?xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// SETS: swapping_patterns swap_padding_elide_conditional linalg.decompose_pad
// SETS: convert-tensor-to-linalg
func.func @f(%t: tensor<4xf32>, %p: f32) -> tensor<3xf32> {
  %padded = tensor.pad %t low[2] high[1] {
  ^body(%i: index):
    tensor.yield %p : f32
  } : tensor<4xf32> to tensor<7xf32>
  %r = tensor.extract_slice %padded[1] [3] [1] : tensor<7xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
// SETS: linalg.pad_vectorization
func.func @f(%t: tensor<3xf32>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %t low[0] high[1] {
  ^body(%i: index):
    tensor.yield %p : f32
  } : tensor<3xf32> to tensor<4xf32>
  %r = vector.transfer_read %padded[%c0], %p {in_bounds = [false]} : tensor<4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// SETS: loop-invariant-subset-hoisting
func.func @f(%t: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%u = %t) -> tensor<4xi8> {
    %s = tensor.extract_slice %u[1] [2] [1] : tensor<4xi8> to tensor<2xi8>
    %d = arith.addi %s, %s : tensor<2xi8>
    %v = tensor.insert_slice %d into %u[1] [2] [1] : tensor<2xi8> into tensor<4xi8>
    scf.yield %v : tensor<4xi8>
  }
  return %r : tensor<4xi8>
}
// SETS: eliminate-empty-tensors one-shot-bufferize
func.func @f(%t: tensor<4xf32>, %a: f32) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<2xf32>
  %f = linalg.fill ins(%a : f32) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %f into %t[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
