!t = tensor<2x4xi8>
#same = affine_map<(i, j) -> (i, j)>
#unary = {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
#binary = {indexing_maps = [#same, #same, #same], iterator_types = ["parallel", "parallel"]}
// SETS: linalg_elementwise_greedy_fusion linalg.elementwise_fusion linalg-fuse-elementwise-ops
// SETS: linalg.collapse_dimensions linalg.decompose_ops
func.func @f(%a: !t, %d: !t) -> !t {
  %x = linalg.generic #unary ins(%a : !t) outs(%d : !t) {
  ^body(%v: i8, %o: i8):
    %s = arith.addi %v, %v : i8
    %p = arith.muli %s, %v : i8
    linalg.yield %p : i8
  } -> !t
  %r = linalg.generic #unary ins(%x : !t) outs(%d : !t) {
  ^body(%v: i8, %o: i8):
    %s = arith.addi %v, %v : i8
    linalg.yield %s : i8
  } -> !t
  return %r : !t
}
// SETS: bubble_expand
func.func @f(%a: !t, %d: !t) -> tensor<2x2x2xi8> {
  %x = linalg.generic #unary ins(%a : !t) outs(%d : !t) {
  ^body(%v: i8, %o: i8):
    %s = arith.addi %v, %v : i8
    linalg.yield %s : i8
  } -> !t
  %r = tensor.expand_shape %x [[0], [1, 2]] output_shape [2, 2, 2] : !t into tensor<2x2x2xi8>
  return %r : tensor<2x2x2xi8>
}
// SETS: bubble_collapse
func.func @f(%a: tensor<8xi8>, %d: !t) -> !t {
  %e = tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : tensor<8xi8> into !t
  %r = linalg.generic #unary ins(%e : !t) outs(%d : !t) {
  ^body(%v: i8, %o: i8):
    %s = arith.addi %v, %v : i8
    linalg.yield %s : i8
  } -> !t
  return %r : !t
}
// SETS: bubble_pack_un_pack
func.func @f(%a: !t) -> tensor<2x2x2xi8> {
  %d = tensor.empty() : !t
  %x = linalg.generic #unary ins(%a : !t) outs(%d : !t) {
  ^body(%v: i8, %o: i8):
    %s = arith.addi %v, %v : i8
    linalg.yield %s : i8
  } -> !t
  %e = tensor.empty() : tensor<2x2x2xi8>
  %r = linalg.pack %x inner_dims_pos = [1] inner_tiles = [2] into %e : !t -> tensor<2x2x2xi8>
  return %r : tensor<2x2x2xi8>
}
// SETS: erase_unnecessary_tensor_operands linalg.erase_unnecessary_inputs linalg.specialize
// SETS: linalg.erase_unused_operands_and_results linalg-specialize-generic-ops
// SETS: linalg.move_init_operands_to_input
func.func @f(%a: !t, %d: !t, %x: tensor<2x4xf32>) -> (!t, !t, tensor<2x4xf32>) {
  %r = linalg.generic #binary ins(%a, %d : !t, !t) outs(%d : !t) {
  ^body(%u: i8, %v: i8, %o: i8):
    %s = arith.subi %u, %v : i8
    linalg.yield %s : i8
  } -> !t
  %q = linalg.generic #binary ins(%a, %a : !t, !t) outs(%d : !t) {
  ^body(%u: i8, %v: i8, %o: i8):
    %s = arith.subi %u, %o : i8
    linalg.yield %s : i8
  } -> !t
  %e = linalg.generic #unary ins(%x : tensor<2x4xf32>) outs(%x : tensor<2x4xf32>) {
  ^body(%u: f32, %o: f32):
    %s = math.exp %u : f32
    linalg.yield %s : f32
  } -> tensor<2x4xf32>
  return %r, %q, %e : !t, !t, tensor<2x4xf32>
}
// SETS: rank_reducing_linalg rank_reducing_linalg_via_reshapes linalg-fold-unit-extent-dims
// SETS: linalg.fold_unit_extent_dims_via_slices linalg.fold_unit_extent_dims_via_reshapes
func.func @f(%a: tensor<1x4xi8>, %d: tensor<1x4xi8>) -> tensor<1x4xi8> {
  %r = linalg.generic #unary ins(%a : tensor<1x4xi8>) outs(%d : tensor<1x4xi8>) {
  ^body(%v: i8, %o: i8):
    %s = arith.addi %v, %v : i8
    linalg.yield %s : i8
  } -> tensor<1x4xi8>
  return %r : tensor<1x4xi8>
}
// SETS: linalg.bubble_up_extract_slice linalg.generalize linalg-generalize-named-ops
// SETS: linalg.named_to_elementwise linalg-morph-ops
func.func @f(%a: !t, %d: !t) -> tensor<2x2xi8> {
  %x = linalg.add ins(%a, %a : !t, !t) outs(%d : !t) -> !t
  %r = tensor.extract_slice %x[0, 1] [2, 2] [1, 1] : !t to tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
// SETS: linalg.sink_extract_slice
func.func @f(%a: tensor<2x8xi8>, %d: !t) -> !t {
  %x = tensor.extract_slice %a[0, 1] [2, 4] [1, 1] : tensor<2x8xi8> to !t
  %r = linalg.generic #unary ins(%x : !t) outs(%d : !t) {
  ^body(%v: i8, %o: i8):
    %s = arith.addi %v, %v : i8
    linalg.yield %s : i8
  } -> !t
  return %r : !t
}
// SETS: linalg.fuse_pad_with_producer
func.func @f(%a: !t, %d: !t, %p: i8) -> tensor<3x5xi8> {
  %x = linalg.generic #unary ins(%a : !t) outs(%d : !t) {
  ^body(%v: i8, %o: i8):
    %s = arith.addi %v, %v : i8
    linalg.yield %s : i8
  } -> !t
  %r = tensor.pad %x low[1, 0] high[0, 1] {
  ^body(%i: index, %j: index):
    tensor.yield %p : i8
  } : !t to tensor<3x5xi8>
  return %r : tensor<3x5xi8>
}
// SETS: canonicalization.linalg tiling_canonicalization linalg.tiling_canonicalization
// SETS: linalg.swap_extract_slice_with_fill
func.func @f(%d: !t, %p: i8) -> (tensor<3x5xi8>, tensor<2xi8>) {
  %x = linalg.fill ins(%p : i8) outs(%d : !t) -> !t
  %r = tensor.pad %x low[1, 0] high[0, 1] {
  ^body(%i: index, %j: index):
    tensor.yield %p : i8
  } : !t to tensor<3x5xi8>
  %y = linalg.fill ins(%p : i8) outs(%d : !t) -> !t
  %s = tensor.extract_slice %y[0, 1] [1, 2] [1, 1] : !t to tensor<2xi8>
  return %r, %s : tensor<3x5xi8>, tensor<2xi8>
}
// SETS: linalg.constant_fold
func.func @f(%d: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %r = linalg.transpose ins(%c : tensor<2x2xi8>) outs(%d : tensor<2x2xi8>) permutation = [1, 0]
  return %r : tensor<2x2xi8>
}
// SETS: linalg.fold_into_elementwise linalg-fold-into-elementwise
func.func @f(%a: tensor<4x2xi8>, %d: !t) -> !t {
  %x = linalg.transpose ins(%a : tensor<4x2xi8>) outs(%d : !t) permutation = [1, 0]
  %r = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%x, %d : !t, !t) outs(%d : !t) -> !t
  return %r : !t
}
// SETS: linalg.elementwise_to_linalg convert-elementwise-to-linalg
func.func @f(%a: !t) -> !t {
  %r = arith.muli %a, %a : !t
  return %r : !t
}
// SETS: linalg.inline_constant_operands linalg-inline-scalar-operands
func.func @f(%a: tensor<i8>, %d: !t) -> !t {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, #same], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<i8>) outs(%d : !t) {
  ^body(%v: i8, %o: i8):
    linalg.yield %v : i8
  } -> !t
  return %r : !t
}
// SETS: linalg.decompose_projected_permutation
func.func @f(%a: tensor<4x2xi8>, %d: !t) -> !t {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, #same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%a, %d : tensor<4x2xi8>, !t) outs(%d : !t) {
  ^body(%u: i8, %v: i8, %o: i8):
    %s = arith.addi %u, %v : i8
    linalg.yield %s : i8
  } -> !t
  return %r : !t
}
// SETS: fold_into_pack_and_unpack tensor.fold_into_pack_and_unpack
func.func @f(%a: tensor<3xi8>, %d: tensor<2x2xi8>, %p: i8) -> tensor<2x2xi8> {
  %x = tensor.pad %a low[0] high[1] {
  ^body(%i: index):
    tensor.yield %p : i8
  } : tensor<3xi8> to tensor<4xi8>
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4xi8> -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
// SETS: simplify_pack_unpack linalg.decompose_pack_unpack
func.func @f(%a: tensor<4xi8>, %d: tensor<1x4xi8>) -> tensor<1x4xi8> {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<4xi8> -> tensor<1x4xi8>
  return %r : tensor<1x4xi8>
}
// SETS: linalg.fold_pack_unpack_into_empty
func.func @f() -> tensor<2x2xi8> {
  %a = tensor.empty() : tensor<4xi8>
  %d = tensor.empty() : tensor<2x2xi8>
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4xi8> -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
// SETS: linalg.transpose_matmul linalg.split_reduction linalg-block-pack-matmul
// SETS: linalg.fold_add_into_dest
func.func @f(%a: !t, %b: tensor<4x2xi8>, %c: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %zero = arith.constant 0 : i8
  %e = tensor.empty() : tensor<2x2xi8>
  %z = linalg.fill ins(%zero : i8) outs(%e : tensor<2x2xi8>) -> tensor<2x2xi8>
  %x = linalg.matmul ins(%a, %b : !t, tensor<4x2xi8>) outs(%z : tensor<2x2xi8>) -> tensor<2x2xi8>
  %r = linalg.add ins(%x, %c : tensor<2x2xi8>, tensor<2x2xi8>) outs(%e : tensor<2x2xi8>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
// SETS: linalg.rank_reduce_contractions
func.func @f(%a: !t, %b: tensor<4x1xi8>, %c: tensor<2x1xi8>) -> tensor<2x1xi8> {
  %r = linalg.matmul ins(%a, %b : !t, tensor<4x1xi8>) outs(%c : tensor<2x1xi8>) -> tensor<2x1xi8>
  return %r : tensor<2x1xi8>
}
// SETS: linalg.conv2d_to_img2col linalg.decompose_convolution
func.func @f(%a: tensor<1x1x3x2xi8>, %k: tensor<1x2x2x1xi8>, %d: tensor<1x1x2x1xi8>) -> tensor<1x1x2x1xi8> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%a, %k : tensor<1x1x3x2xi8>, tensor<1x2x2x1xi8>) outs(%d : tensor<1x1x2x1xi8>) -> tensor<1x1x2x1xi8>
  return %r : tensor<1x1x2x1xi8>
}
// SETS: linalg.vectorize_convolution
func.func @f(%a: tensor<1x3x2xi8>, %k: tensor<2x2x1xi8>, %d: tensor<1x2x1xi8>) -> tensor<1x2x1xi8> {
  %r = linalg.conv_1d_nwc_wcf ins(%a, %k : tensor<1x3x2xi8>, tensor<2x2x1xi8>) outs(%d : tensor<1x2x1xi8>) -> tensor<1x2x1xi8>
  return %r : tensor<1x2x1xi8>
}
// SETS: linalg.simplify_depthwise_conv simplify-depthwise-conv
func.func @f(%a: tensor<1x2x2x2xi8>, %k: tensor<2x2x2x1xi8>, %d: tensor<1x1x1x2x1xi8>) -> tensor<1x1x1x2x1xi8> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%a, %k : tensor<1x2x2x2xi8>, tensor<2x2x2x1xi8>) outs(%d : tensor<1x1x1x2x1xi8>) -> tensor<1x1x1x2x1xi8>
  return %r : tensor<1x1x1x2x1xi8>
}
// SETS: linalg.winograd_conv2d
func.func @f(%a: tensor<1x6x6x1xf32>, %k: tensor<1x3x3x1xf32>, %d: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%a, %k : tensor<1x6x6x1xf32>, tensor<1x3x3x1xf32>) outs(%d : tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return %r : tensor<1x4x4x1xf32>
}
// SETS: linalg.winograd_conv2d
func.func @f(%a: tensor<1x6x6x1xf32>, %k: tensor<1x5x5x1xf32>, %d: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%a, %k : tensor<1x6x6x1xf32>, tensor<1x5x5x1xf32>) outs(%d : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %r : tensor<1x2x2x1xf32>
}
// SETS: linalg.decompose_winograd
func.func @f(%k: tensor<1x3x3x1xf32>, %d: tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32> {
  %r = linalg.winograd_filter_transform fmr(F_2_3) ins(%k : tensor<1x3x3x1xf32>) outs(%d : tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  return %r : tensor<4x4x1x1xf32>
}
