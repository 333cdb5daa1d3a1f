// The tensor and linalg dialects, and the readings that concern them.
// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @empty_filled: proved{{.*}}empty-is-poison
// CHECK: @fill_to_splat: proved
// CHECK: @fill_dropped: refuted: new-poison
// CHECK: @extract_hoisted: proved{{.*}}speculatable
// CHECK: @extract_hoisted_and_divided_by: refuted: new-ub
// CHECK: @rank_reducing_slice: proved
// CHECK: @rank_reducing_slice_wrong_axis: refuted
// CHECK: @empty_slice_at_the_end: proved{{.*}}empty-slice
// CHECK: @size_of_a_slice_past_the_end: refuted: new-poison
// CHECK: depends on:{{.*}} empty-slice
// CHECK: @pad_to_concat: proved
// CHECK: @pad_on_the_wrong_side: refuted
// CHECK: @pack_to_expand: proved
// CHECK: @unpack_drops_the_end: proved{{.*}}unpack-padding
// CHECK: @unpack_drops_the_start: refuted
// CHECK: depends on:{{.*}} unpack-padding
// CHECK: @matmul_to_contract: proved{{.*}}reduction-order{{.*}}fused-products
// CHECK: @matmul_transposed: refuted
// CHECK: @huge: proved
// CHECK: @huge_one_element_differs: refuted
// CHECK: @tensor_of_vectors: proved
// CHECK: @tensor_of_vectors_elsewhere: refuted
// CHECK: @static_size_operand_dropped: proved{{.*}}static-size-operand
// CHECK: @static_size_operand_changed: refuted
// CHECK: depends on:{{.*}} static-size-operand

//--- before.mlir
#id = affine_map<(i) -> (i)>
func.func @empty_filled(%x: i32) -> tensor<4xi32> {
  %r = tensor.empty() : tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @fill_to_splat(%x: i32) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %r = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @fill_dropped(%x: i32) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %r = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @extract_hoisted(%t: tensor<?xi32>, %i: index, %c: i1) -> i32 {
  %k0 = arith.constant 0 : i32
  %r = scf.if %c -> i32 {
    %v = tensor.extract %t[%i] : tensor<?xi32>
    scf.yield %v : i32
  } else {
    scf.yield %k0 : i32
  }
  return %r : i32
}
func.func @extract_hoisted_and_divided_by(%t: tensor<?xi32>, %i: index, %c: i1) -> i32 {
  %k0 = arith.constant 0 : i32
  %r = scf.if %c -> i32 {
    %v = tensor.extract %t[%i] : tensor<?xi32>
    scf.yield %v : i32
  } else {
    scf.yield %k0 : i32
  }
  return %r : i32
}
func.func @rank_reducing_slice(%t: tensor<4x?x4xi32>, %n: index, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[1, 0, 2] [1, %n, 1] [1, 2, 1] : tensor<4x?x4xi32> to tensor<?x1xi32>
  %r = tensor.extract %s[%i, %c0] : tensor<?x1xi32>
  return %r : i32
}
func.func @rank_reducing_slice_wrong_axis(%t: tensor<4x?x4xi32>, %n: index, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[1, 0, 2] [1, %n, 1] [1, 2, 1] : tensor<4x?x4xi32> to tensor<?x1xi32>
  %r = tensor.extract %s[%i, %c0] : tensor<?x1xi32>
  return %r : i32
}
func.func @empty_slice_at_the_end(%t: tensor<4xi32>) -> tensor<0xi32> {
  %r = tensor.empty() : tensor<0xi32>
  return %r : tensor<0xi32>
}
func.func @size_of_a_slice_past_the_end(%t: tensor<4xi32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  return %c0 : index
}
func.func @pad_to_concat(%t: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %r = tensor.pad %t low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @pad_on_the_wrong_side(%t: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %r = tensor.pad %t low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @pack_to_expand(%t: tensor<8xi32>, %e: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<8xi32> -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
func.func @unpack_drops_the_end(%t: tensor<2x4xi32>, %e: tensor<7xi32>) -> tensor<7xi32> {
  %r = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<2x4xi32> -> tensor<7xi32>
  return %r : tensor<7xi32>
}
func.func @unpack_drops_the_start(%t: tensor<2x4xi32>, %e: tensor<7xi32>) -> tensor<7xi32> {
  %r = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<2x4xi32> -> tensor<7xi32>
  return %r : tensor<7xi32>
}
func.func @matmul_to_contract(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul
    ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @matmul_transposed(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul
    ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @huge(%t: tensor<1099511627776xi32>) -> tensor<1099511627776xi32> {
  %c77123456789 = arith.constant 77123456789 : index
  %k2 = arith.constant 2 : i32
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%t : tensor<1099511627776xi32>) {
  ^bb0(%x: i32):
    %i = linalg.index 0 : index
    %rare = arith.cmpi eq, %i, %c77123456789 : index
    %s = arith.muli %x, %k2 : i32
    %y = arith.select %rare, %s, %s : i32
    linalg.yield %y : i32
  } -> tensor<1099511627776xi32>
  return %r : tensor<1099511627776xi32>
}
func.func @huge_one_element_differs(%t: tensor<1099511627776xi32>) -> tensor<1099511627776xi32> {
  %c77123456789 = arith.constant 77123456789 : index
  %k2 = arith.constant 2 : i32
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%t : tensor<1099511627776xi32>) {
  ^bb0(%x: i32):
    %i = linalg.index 0 : index
    %rare = arith.cmpi eq, %i, %c77123456789 : index
    %s = arith.muli %x, %k2 : i32
    %y = arith.select %rare, %s, %s : i32
    linalg.yield %y : i32
  } -> tensor<1099511627776xi32>
  return %r : tensor<1099511627776xi32>
}
func.func @tensor_of_vectors(%t: tensor<?xvector<2xi32>>, %v: vector<2xi32>, %i: index, %j: index) -> vector<2xi32> {
  %u = tensor.insert %v into %t[%i] : tensor<?xvector<2xi32>>
  %r = tensor.extract %u[%i] : tensor<?xvector<2xi32>>
  return %r : vector<2xi32>
}
func.func @tensor_of_vectors_elsewhere(%t: tensor<?xvector<2xi32>>, %v: vector<2xi32>, %i: index, %j: index) -> vector<2xi32> {
  %u = tensor.insert %v into %t[%i] : tensor<?xvector<2xi32>>
  %r = tensor.extract %u[%i] : tensor<?xvector<2xi32>>
  return %r : vector<2xi32>
}
func.func @static_size_operand_dropped(%t: tensor<?xi32>, %n: index) -> tensor<?x4xi32> {
  %c4 = arith.constant 4 : index
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, %c4] : tensor<?xi32> into tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}
func.func @static_size_operand_changed(%t: tensor<?xi32>, %n: index) -> tensor<?x4xi32> {
  %c4 = arith.constant 4 : index
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, %c4] : tensor<?xi32> into tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}

//--- after.mlir
#id = affine_map<(i) -> (i)>
func.func @empty_filled(%x: i32) -> tensor<4xi32> {
  %r = tensor.splat %x : tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @fill_to_splat(%x: i32) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %r = tensor.splat %x : tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @fill_dropped(%x: i32) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  return %e : tensor<4xi32>
}
func.func @extract_hoisted(%t: tensor<?xi32>, %i: index, %c: i1) -> i32 {
  %k0 = arith.constant 0 : i32
  %v = tensor.extract %t[%i] : tensor<?xi32>
  %r = scf.if %c -> i32 {
    scf.yield %v : i32
  } else {
    scf.yield %k0 : i32
  }
  return %r : i32
}
func.func @extract_hoisted_and_divided_by(%t: tensor<?xi32>, %i: index, %c: i1) -> i32 {
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %v = tensor.extract %t[%i] : tensor<?xi32>
  %q = arith.divui %k1, %v : i32
  %r = scf.if %c -> i32 {
    scf.yield %v : i32
  } else {
    scf.yield %k0 : i32
  }
  return %r : i32
}
func.func @rank_reducing_slice(%t: tensor<4x?x4xi32>, %n: index, %i: index) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %j = arith.muli %i, %c2 : index
  %r = tensor.extract %t[%c1, %j, %c2] : tensor<4x?x4xi32>
  return %r : i32
}
func.func @rank_reducing_slice_wrong_axis(%t: tensor<4x?x4xi32>, %n: index, %i: index) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %j = arith.muli %i, %c2 : index
  %r = tensor.extract %t[%c2, %j, %c1] : tensor<4x?x4xi32>
  return %r : i32
}
func.func @empty_slice_at_the_end(%t: tensor<4xi32>) -> tensor<0xi32> {
  %c4 = arith.constant 4 : index
  %r = tensor.extract_slice %t[%c4] [0] [1] : tensor<4xi32> to tensor<0xi32>
  return %r : tensor<0xi32>
}
func.func @size_of_a_slice_past_the_end(%t: tensor<4xi32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %s = tensor.extract_slice %t[%c5] [%c0] [1] : tensor<4xi32> to tensor<?xi32>
  %r = tensor.dim %s, %c0 : tensor<?xi32>
  return %r : index
}
func.func @pad_to_concat(%t: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %s = tensor.splat %x : tensor<2xi32>
  %r = tensor.concat dim(0) %s, %t : (tensor<2xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @pad_on_the_wrong_side(%t: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %s = tensor.splat %x : tensor<2xi32>
  %r = tensor.concat dim(0) %t, %s : (tensor<?xi32>, tensor<2xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @pack_to_expand(%t: tensor<8xi32>, %e: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = tensor.expand_shape %t [[0, 1]] output_shape [2, 4] : tensor<8xi32> into tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
func.func @unpack_drops_the_end(%t: tensor<2x4xi32>, %e: tensor<7xi32>) -> tensor<7xi32> {
  %f = tensor.collapse_shape %t [[0, 1]] : tensor<2x4xi32> into tensor<8xi32>
  %r = tensor.extract_slice %f[0] [7] [1] : tensor<8xi32> to tensor<7xi32>
  return %r : tensor<7xi32>
}
func.func @unpack_drops_the_start(%t: tensor<2x4xi32>, %e: tensor<7xi32>) -> tensor<7xi32> {
  %f = tensor.collapse_shape %t [[0, 1]] : tensor<2x4xi32> into tensor<8xi32>
  %r = tensor.extract_slice %f[1] [7] [1] : tensor<8xi32> to tensor<7xi32>
  return %r : tensor<7xi32>
}
func.func @matmul_to_contract(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>,
    affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
    ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @matmul_transposed(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>,
    affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
    ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @huge(%t: tensor<1099511627776xi32>) -> tensor<1099511627776xi32> {
  %c77123456789 = arith.constant 77123456789 : index
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%t : tensor<1099511627776xi32>) {
  ^bb0(%x: i32):
    %i = linalg.index 0 : index
    %rare = arith.cmpi eq, %i, %c77123456789 : index
    %s = arith.addi %x, %x : i32
    %y = arith.select %rare, %s, %s : i32
    linalg.yield %y : i32
  } -> tensor<1099511627776xi32>
  return %r : tensor<1099511627776xi32>
}
func.func @huge_one_element_differs(%t: tensor<1099511627776xi32>) -> tensor<1099511627776xi32> {
  %c77123456789 = arith.constant 77123456789 : index
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%t : tensor<1099511627776xi32>) {
  ^bb0(%x: i32):
    %i = linalg.index 0 : index
    %rare = arith.cmpi eq, %i, %c77123456789 : index
    %s = arith.addi %x, %x : i32
    %y = arith.select %rare, %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<1099511627776xi32>
  return %r : tensor<1099511627776xi32>
}
func.func @tensor_of_vectors(%t: tensor<?xvector<2xi32>>, %v: vector<2xi32>, %i: index, %j: index) -> vector<2xi32> {
  %u = tensor.insert %v into %t[%i] : tensor<?xvector<2xi32>>
  %r = tensor.extract %u[%i] : tensor<?xvector<2xi32>>
  return %v : vector<2xi32>
}
func.func @tensor_of_vectors_elsewhere(%t: tensor<?xvector<2xi32>>, %v: vector<2xi32>, %i: index, %j: index) -> vector<2xi32> {
  %u = tensor.insert %v into %t[%i] : tensor<?xvector<2xi32>>
  %r = tensor.extract %u[%j] : tensor<?xvector<2xi32>>
  return %r : vector<2xi32>
}
func.func @static_size_operand_dropped(%t: tensor<?xi32>, %n: index) -> tensor<?x4xi32> {
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, 4] : tensor<?xi32> into tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}
func.func @static_size_operand_changed(%t: tensor<?xi32>, %n: index) -> tensor<?x4xi32> {
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, %n] : tensor<?xi32> into tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}
