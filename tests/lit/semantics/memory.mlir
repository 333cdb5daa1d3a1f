// Lifetimes, aliasing, globals, external calls and ops without semantics.
// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @forward: proved
// CHECK: @forward_past_an_alias: refuted
// CHECK: depends on:{{.*}} aliasing
// CHECK: @store_to_a_freed_alias: refuted: new-ub
// CHECK: @local_buffer: proved
// CHECK: @use_after_free: refuted: new-ub
// CHECK: @returns_the_stack: refuted
// CHECK: @global_in_a_loop: refuted
// CHECK: @other_part_of_an_escaped_buffer: refuted: wrong-call
// CHECK: @escaped_buffer_kept: proved{{.*}}opaque
// CHECK: @escaped_buffer_comes_back: refuted
// CHECK: @call_under_either_arm: proved
// CHECK: @other_call_in_a_rare_arm: refuted: wrong-call
// CHECK: @call_passes_a_body_of_calls: refuted: wrong-call
// CHECK: @opaque_operand_refined: proved
// CHECK: @opaque_op_stops_poison: {{tested|unsupported}}
// CHECK: @opaque_op_dropped: {{tested|unsupported}}
// CHECK: @new_side_out_of_scope: unsupported
// CHECK: @copy_apart: proved
// CHECK: @copy_overlaps: refuted: new-ub
// CHECK: @buffer_cast: proved{{.*}}buffer-casts
// CHECK: @buffer_cast_read_only: refuted: new-ub
// CHECK: @collapsed_view: proved
// CHECK: @collapsed_view_wrong_row: refuted
// CHECK: @memref_of_vectors: proved
// CHECK: @memref_of_vectors_other_lane: refuted
// CHECK: @escaped_buffer_on_the_stack: proved
// CHECK: @escaped_buffer_leaves_a_loop: proved
// CHECK: @constant_outlasts_a_call: proved
// CHECK: @calls_around_a_loop: proved
// CHECK: @two_escaped_buffers_on_the_stack: proved
// CHECK: @copy_in_place_of_a_seen_buffer: refuted: wrong-call
// CHECK: @escaped_buffer_in_a_long_loop: {{proved|bounded}}
// CHECK: @copy_through_a_vector: proved{{.*}}overlapping-operands
// CHECK: @vector_to_copy: refuted: new-ub
// CHECK: depends on:{{.*}} overlapping-operands
// CHECK: @tensor_outlasts_a_store: refuted
// CHECK: depends on:{{.*}} buffer-casts
// CHECK: @clone_dropped: refuted
// CHECK: depends on:{{.*}} buffer-casts
// CHECK: @output_does_not_overlap_itself: proved{{.*}}overlapping-operands

//--- before.mlir
memref.global @g : memref<i32>
memref.global constant @elsewhere : memref<i32>
func.func private @f(i32)
func.func private @h(i32)
func.func private @pure(i32) -> i32
func.func private @fill(memref<2xi32, strided<[1], offset: ?>>)
func.func private @pass(memref<2xi32>) -> memref<2xi32>
func.func private @use(memref<2xi32>)
func.func @forward(%a: memref<i32>, %b: memref<i32>, %x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  memref.store %k1, %b[] : memref<i32>
  memref.store %x, %a[] : memref<i32>
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}
func.func @forward_past_an_alias(%a: memref<i32>, %b: memref<i32>, %x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  memref.store %k1, %b[] : memref<i32>
  memref.store %x, %a[] : memref<i32>
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}
func.func @store_to_a_freed_alias(%a: memref<i32>, %b: memref<i32>, %x: i32) {
  memref.store %x, %b[] : memref<i32>
  memref.dealloc %a : memref<i32>
  return
}
func.func @local_buffer(%x: i32) -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @use_after_free(%x: i32) -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @returns_the_stack(%x: i32) -> memref<i32> {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return %m : memref<i32>
}
func.func @global_in_a_loop(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %g = memref.get_global @g : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    func.call @f(%k1) : (i32) -> ()
  }
  %r = memref.load %g[] : memref<i32>
  return %r : i32
}
func.func @other_part_of_an_escaped_buffer() -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  %s = memref.subview %m[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  call @fill(%s) : (memref<2xi32, strided<[1], offset: ?>>) -> ()
  %r = memref.load %m[%c0] : memref<4xi32>
  return %r : i32
}
func.func @escaped_buffer_kept() -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %m = memref.alloc() : memref<2xi32>
  %p = call @pass(%m) : (memref<2xi32>) -> memref<2xi32>
  memref.store %k1, %m[%c0] : memref<2xi32>
  memref.store %k2, %p[%c0] : memref<2xi32>
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}
func.func @escaped_buffer_comes_back() -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %m = memref.alloc() : memref<2xi32>
  %p = call @pass(%m) : (memref<2xi32>) -> memref<2xi32>
  memref.store %k1, %m[%c0] : memref<2xi32>
  memref.store %k2, %p[%c0] : memref<2xi32>
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}
func.func @call_under_either_arm(%x: i32) {
  %k99 = arith.constant 99 : i32
  %k77123 = arith.constant 77123 : i32
  %y = arith.muli %x, %k77123 : i32
  %c = arith.cmpi eq, %y, %k99 : i32
  scf.if %c {
    func.call @f(%x) : (i32) -> ()
  } else {
    func.call @h(%x) : (i32) -> ()
  }
  return
}
func.func @other_call_in_a_rare_arm(%x: i32) {
  %k99 = arith.constant 99 : i32
  %k77123 = arith.constant 77123 : i32
  %y = arith.muli %x, %k77123 : i32
  %c = arith.cmpi eq, %y, %k99 : i32
  scf.if %c {
    func.call @f(%x) : (i32) -> ()
  } else {
    func.call @h(%x) : (i32) -> ()
  }
  return
}
func.func @call_passes_a_body_of_calls(%t: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  call @f(%x) : (i32) -> ()
  %r = tensor.generate {
  ^bb0(%i: index):
    %v = func.call @pure(%x) : (i32) -> i32
    tensor.yield %v : i32
  } : tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @opaque_operand_refined(%x: i32) -> i32 {
  %k0 = arith.constant 0 : i32
  %z = arith.muli %x, %k0 : i32
  %r = llvm.freeze %z : i32
  return %r : i32
}
func.func @opaque_op_stops_poison(%x: i32) -> i32 {
  %k0 = arith.constant 0 : i32
  %z = arith.muli %x, %k0 : i32
  %r = llvm.freeze %z : i32
  return %r : i32
}
func.func @opaque_op_dropped() -> i32 {
  %p = ub.poison : i32
  %r = llvm.freeze %p : i32
  return %r : i32
}
func.func @new_side_out_of_scope(%x: i32) -> i32 {
  return %x : i32
}
func.func @copy_apart(%m: memref<8xi32>) {
  %c4 = arith.constant 4 : index
  %a = memref.subview %m[0] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  %b = memref.subview %m[%c4] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
  memref.copy %a, %b : memref<4xi32, strided<[1]>> to memref<4xi32, strided<[1], offset: ?>>
  return
}
func.func @copy_overlaps(%m: memref<8xi32>) {
  %c4 = arith.constant 4 : index
  %a = memref.subview %m[0] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  %b = memref.subview %m[%c4] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
  memref.copy %a, %b : memref<4xi32, strided<[1]>> to memref<4xi32, strided<[1], offset: ?>>
  return
}
func.func @buffer_cast(%t: tensor<4xi32>, %i: index) -> i32 {
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %r = memref.load %m[%i] : memref<4xi32>
  return %r : i32
}
func.func @buffer_cast_read_only(%t: tensor<4xi32>, %i: index) -> i32 {
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %r = memref.load %m[%i] : memref<4xi32>
  return %r : i32
}
func.func @collapsed_view(%m: memref<3x5xi32>, %i: index, %j: index) -> i32 {
  %r = memref.load %m[%i, %j] : memref<3x5xi32>
  return %r : i32
}
func.func @collapsed_view_wrong_row(%m: memref<3x5xi32>, %i: index, %j: index) -> i32 {
  %r = memref.load %m[%i, %j] : memref<3x5xi32>
  return %r : i32
}
func.func @memref_of_vectors(%m: memref<?xvector<2xi32>>, %i: index) -> i32 {
  %v = memref.load %m[%i] : memref<?xvector<2xi32>>
  %r = vector.extract %v[1] : i32 from vector<2xi32>
  return %r : i32
}
func.func @memref_of_vectors_other_lane(%m: memref<?xvector<2xi32>>, %i: index) -> i32 {
  %v = memref.load %m[%i] : memref<?xvector<2xi32>>
  %r = vector.extract %v[1] : i32 from vector<2xi32>
  return %r : i32
}
func.func @escaped_buffer_on_the_stack(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi32>
  call @use(%m) : (memref<2xi32>) -> ()
  %r = memref.load %m[%c0] : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  return %r : i32
}
func.func @escaped_buffer_leaves_a_loop(%x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %m = memref.alloc() : memref<2xi32>
    memref.store %x, %m[%c0] : memref<2xi32>
    func.call @use(%m) : (memref<2xi32>) -> ()
    memref.dealloc %m : memref<2xi32>
  }
  return
}
func.func @constant_outlasts_a_call() -> i32 {
  %k1 = arith.constant 1 : i32
  %g = memref.get_global @elsewhere : memref<i32>
  call @f(%k1) : (i32) -> ()
  %r = memref.load %g[] : memref<i32>
  return %r : i32
}
func.func @calls_around_a_loop(%n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k2 = arith.constant 2 : i32
  call @h(%x) : (i32) -> ()
  scf.for %i = %c0 to %n step %c1 {
    %y = arith.muli %x, %k2 : i32
    func.call @f(%y) : (i32) -> ()
  }
  return
}
func.func @two_escaped_buffers_on_the_stack() {
  %a = memref.alloc() : memref<2xi32>
  call @use(%a) : (memref<2xi32>) -> ()
  memref.dealloc %a : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  call @use(%b) : (memref<2xi32>) -> ()
  memref.dealloc %b : memref<2xi32>
  return
}
func.func @copy_in_place_of_a_seen_buffer() {
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  call @use(%a) : (memref<2xi32>) -> ()
  memref.copy %a, %b : memref<2xi32> to memref<2xi32>
  call @use(%a) : (memref<2xi32>) -> ()
  return
}
func.func @escaped_buffer_in_a_long_loop(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<2xi32>
  scf.for %i = %c0 to %n step %c1 {
    func.call @use(%a) : (memref<2xi32>) -> ()
  }
  return
}
func.func @copy_through_a_vector(%a: memref<4xi32>, %b: memref<4xi32>) {
  memref.copy %a, %b : memref<4xi32> to memref<4xi32>
  return
}
func.func @vector_to_copy(%a: memref<4xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.load %a[%c0] : memref<4xi32>, vector<4xi32>
  vector.store %v, %b[%c0] : memref<4xi32>, vector<4xi32>
  return
}
func.func @tensor_outlasts_a_store(%m: memref<i32>) -> i32 {
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %m : memref<i32> to tensor<i32>
  memref.store %k1, %m[] : memref<i32>
  %r = tensor.extract %t[] : tensor<i32>
  return %r : i32
}
func.func @clone_dropped(%a: memref<i32>, %b: memref<i32>) -> i32 {
  %k1 = arith.constant 1 : i32
  %c = bufferization.clone %a : memref<i32> to memref<i32>
  memref.store %k1, %b[] : memref<i32>
  %r = memref.load %c[] : memref<i32>
  return %r : i32
}
func.func @output_does_not_overlap_itself(%m: memref<2xi32, strided<[?]>>) {
  linalg.add ins(%m, %m : memref<2xi32, strided<[?]>>, memref<2xi32, strided<[?]>>)
    outs(%m : memref<2xi32, strided<[?]>>)
  return
}

//--- after.mlir
memref.global @g : memref<i32>
memref.global constant @elsewhere : memref<i32>
func.func private @f(i32)
func.func private @h(i32)
func.func private @pure(i32) -> i32
func.func private @fill(memref<2xi32, strided<[1], offset: ?>>)
func.func private @pass(memref<2xi32>) -> memref<2xi32>
func.func private @use(memref<2xi32>)
func.func @forward(%a: memref<i32>, %b: memref<i32>, %x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  memref.store %k1, %b[] : memref<i32>
  memref.store %x, %a[] : memref<i32>
  return %x : i32
}
func.func @forward_past_an_alias(%a: memref<i32>, %b: memref<i32>, %x: i32) -> i32 {
  %k1 = arith.constant 1 : i32
  memref.store %k1, %b[] : memref<i32>
  memref.store %x, %a[] : memref<i32>
  %r = arith.constant 0 : i32
  memref.store %k1, %b[] : memref<i32>
  return %x : i32
}
func.func @store_to_a_freed_alias(%a: memref<i32>, %b: memref<i32>, %x: i32) {
  memref.dealloc %a : memref<i32>
  memref.store %x, %b[] : memref<i32>
  return
}
func.func @local_buffer(%x: i32) -> i32 {
  return %x : i32
}
func.func @use_after_free(%x: i32) -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  memref.dealloc %m : memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @returns_the_stack(%x: i32) -> memref<i32> {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return %m : memref<i32>
}
func.func @global_in_a_loop(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %g = memref.get_global @g : memref<i32>
  %r = memref.load %g[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    func.call @f(%k1) : (i32) -> ()
  }
  return %r : i32
}
func.func @other_part_of_an_escaped_buffer() -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloc() : memref<4xi32>
  %s = memref.subview %m[%c2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  call @fill(%s) : (memref<2xi32, strided<[1], offset: ?>>) -> ()
  %r = memref.load %m[%c0] : memref<4xi32>
  return %r : i32
}
func.func @escaped_buffer_kept() -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %m = memref.alloc() : memref<2xi32>
  %p = call @pass(%m) : (memref<2xi32>) -> memref<2xi32>
  memref.store %k1, %m[%c0] : memref<2xi32>
  memref.store %k2, %p[%c0] : memref<2xi32>
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}
func.func @escaped_buffer_comes_back() -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %m = memref.alloc() : memref<2xi32>
  %p = call @pass(%m) : (memref<2xi32>) -> memref<2xi32>
  memref.store %k1, %m[%c0] : memref<2xi32>
  memref.store %k2, %p[%c0] : memref<2xi32>
  return %k1 : i32
}
func.func @call_under_either_arm(%x: i32) {
  %k99 = arith.constant 99 : i32
  %k77123 = arith.constant 77123 : i32
  %y = arith.muli %x, %k77123 : i32
  %c = arith.cmpi ne, %y, %k99 : i32
  scf.if %c {
    func.call @h(%x) : (i32) -> ()
  } else {
    func.call @f(%x) : (i32) -> ()
  }
  return
}
func.func @other_call_in_a_rare_arm(%x: i32) {
  %k99 = arith.constant 99 : i32
  %k77123 = arith.constant 77123 : i32
  %y = arith.muli %x, %k77123 : i32
  %c = arith.cmpi ne, %y, %k99 : i32
  scf.if %c {
    func.call @h(%x) : (i32) -> ()
  } else {
    func.call @h(%x) : (i32) -> ()
  }
  return
}
func.func @call_passes_a_body_of_calls(%t: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %r = tensor.generate {
  ^bb0(%i: index):
    %v = func.call @pure(%x) : (i32) -> i32
    tensor.yield %v : i32
  } : tensor<2xi32>
  call @f(%x) : (i32) -> ()
  return %r : tensor<2xi32>
}
func.func @opaque_operand_refined(%x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %r = llvm.freeze %z : i32
  return %r : i32
}
func.func @opaque_op_stops_poison(%x: i32) -> i32 {
  %z = ub.poison : i32
  %r = llvm.freeze %z : i32
  return %r : i32
}
func.func @opaque_op_dropped() -> i32 {
  %p = ub.poison : i32
  %r = llvm.freeze %p : i32
  return %p : i32
}
func.func @new_side_out_of_scope(%x: i32) -> i32 {
  %c1099511627776 = arith.constant 1099511627776 : index
  %k0 = arith.constant 0 : i32
  %m = memref.alloc(%c1099511627776, %c1099511627776) : memref<?x?xi32>
  return %k0 : i32
}
func.func @copy_apart(%m: memref<8xi32>) {
  %c4 = arith.constant 4 : index
  %a = memref.subview %m[0] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  %b = memref.subview %m[%c4] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
  linalg.copy ins(%a : memref<4xi32, strided<[1]>>) outs(%b : memref<4xi32, strided<[1], offset: ?>>)
  return
}
func.func @copy_overlaps(%m: memref<8xi32>) {
  %c2 = arith.constant 2 : index
  %a = memref.subview %m[0] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  %b = memref.subview %m[%c2] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
  linalg.copy ins(%a : memref<4xi32, strided<[1]>>) outs(%b : memref<4xi32, strided<[1], offset: ?>>)
  return
}
func.func @buffer_cast(%t: tensor<4xi32>, %i: index) -> i32 {
  %r = tensor.extract %t[%i] : tensor<4xi32>
  return %r : i32
}
func.func @buffer_cast_read_only(%t: tensor<4xi32>, %i: index) -> i32 {
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %r = memref.load %m[%i] : memref<4xi32>
  memref.store %r, %m[%i] : memref<4xi32>
  return %r : i32
}
func.func @collapsed_view(%m: memref<3x5xi32>, %i: index, %j: index) -> i32 {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<3x5xi32> into memref<15xi32>
  %p = affine.apply affine_map<(i, j) -> (i * 5 + j)>(%i, %j)
  %r = memref.load %flat[%p] : memref<15xi32>
  return %r : i32
}
func.func @collapsed_view_wrong_row(%m: memref<3x5xi32>, %i: index, %j: index) -> i32 {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<3x5xi32> into memref<15xi32>
  %p = affine.apply affine_map<(i, j) -> (i * 3 + j)>(%i, %j)
  %r = memref.load %flat[%p] : memref<15xi32>
  return %r : i32
}
func.func @memref_of_vectors(%m: memref<?xvector<2xi32>>, %i: index) -> i32 {
  %v = vector.load %m[%i] : memref<?xvector<2xi32>>, vector<2xi32>
  %r = vector.extract %v[1] : i32 from vector<2xi32>
  return %r : i32
}
func.func @memref_of_vectors_other_lane(%m: memref<?xvector<2xi32>>, %i: index) -> i32 {
  %v = vector.load %m[%i] : memref<?xvector<2xi32>>, vector<2xi32>
  %r = vector.extract %v[0] : i32 from vector<2xi32>
  return %r : i32
}
func.func @escaped_buffer_on_the_stack(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<2xi32>
  call @use(%m) : (memref<2xi32>) -> ()
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}
func.func @escaped_buffer_leaves_a_loop(%x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<2xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    memref.store %x, %m[%c0] : memref<2xi32>
    func.call @use(%m) : (memref<2xi32>) -> ()
  }
  memref.dealloc %m : memref<2xi32>
  return
}
func.func @constant_outlasts_a_call() -> i32 {
  %k1 = arith.constant 1 : i32
  %g = memref.get_global @elsewhere : memref<i32>
  %r = memref.load %g[] : memref<i32>
  call @f(%k1) : (i32) -> ()
  return %r : i32
}
func.func @calls_around_a_loop(%n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  call @h(%x) : (i32) -> ()
  scf.for %i = %c0 to %n step %c1 {
    %y = arith.addi %x, %x : i32
    func.call @f(%y) : (i32) -> ()
  }
  return
}
func.func @two_escaped_buffers_on_the_stack() {
  %a = memref.alloca() : memref<2xi32>
  call @use(%a) : (memref<2xi32>) -> ()
  %b = memref.alloca() : memref<2xi32>
  call @use(%b) : (memref<2xi32>) -> ()
  return
}
func.func @copy_in_place_of_a_seen_buffer() {
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  call @use(%a) : (memref<2xi32>) -> ()
  memref.copy %a, %b : memref<2xi32> to memref<2xi32>
  call @use(%b) : (memref<2xi32>) -> ()
  return
}
func.func @escaped_buffer_in_a_long_loop(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<2xi32>
  scf.for %i = %c0 to %n step %c1 {
    func.call @use(%a) : (memref<2xi32>) -> ()
  }
  return
}
func.func @copy_through_a_vector(%a: memref<4xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.load %a[%c0] : memref<4xi32>, vector<4xi32>
  vector.store %v, %b[%c0] : memref<4xi32>, vector<4xi32>
  return
}
func.func @vector_to_copy(%a: memref<4xi32>, %b: memref<4xi32>) {
  memref.copy %a, %b : memref<4xi32> to memref<4xi32>
  return
}
func.func @tensor_outlasts_a_store(%m: memref<i32>) -> i32 {
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[] : memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
func.func @clone_dropped(%a: memref<i32>, %b: memref<i32>) -> i32 {
  %k1 = arith.constant 1 : i32
  memref.store %k1, %b[] : memref<i32>
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}
func.func @output_does_not_overlap_itself(%m: memref<2xi32, strided<[?]>>) {
  affine.for %i = 0 to 2 {
    %v = affine.load %m[%i] : memref<2xi32, strided<[?]>>
    %s = arith.addi %v, %v : i32
    affine.store %s, %m[%i] : memref<2xi32, strided<[?]>>
  }
  return
}
