!view = memref<4xf32, strided<[1], offset: 2>>
// SETS: fold_memref_aliases memref.fold_memref_alias_ops fold-memref-alias-ops
// SETS: expand_memref_strided_metadata memref.expand_strided_metadata expand-strided-metadata
func.func @f(%m: memref<8xf32>, %i: index) -> f32 {
  %v = memref.subview %m[2] [4] [1] : memref<8xf32> to !view
  %r = memref.load %v[%i] : !view
  return %r : f32
}
// SETS: memref.compose_subviews
func.func @f(%m: memref<8xf32>, %i: index) -> f32 {
  %u = memref.subview %m[1] [6] [1] : memref<8xf32> to memref<6xf32, strided<[1], offset: 1>>
  %v = memref.subview %u[1] [4] [1] : memref<6xf32, strided<[1], offset: 1>> to !view
  %r = memref.load %v[%i] : !view
  return %r : f32
}
// SETS: memref.resolve_extract_strided_metadata
func.func @f(%m: memref<8xf32>) -> index {
  %v = memref.subview %m[2] [4] [1] : memref<8xf32> to !view
  %base, %offset, %size, %stride = memref.extract_strided_metadata %v : !view -> memref<f32>, index, index, index
  %w = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  %x = memref.load %w[%stride] : memref<?xf32, strided<[?], offset: ?>>
  memref.store %x, %m[%size] : memref<8xf32>
  return %offset : index
}
// SETS: extract_address_computations memref.extract_address_computations memref.flatten
// SETS: flatten-memref
func.func @f(%m: memref<4x4xf32>, %i: index) -> f32 {
  %r = memref.load %m[%i, %i] : memref<4x4xf32>
  return %r : f32
}
// SETS: canonicalization.memref
func.func @f(%a: f32) -> memref<?xf32> {
  %c4 = arith.constant 4 : index
  %m = memref.alloc(%c4) : memref<?xf32>
  return %m : memref<?xf32>
}
// SETS: memref.alloc_to_alloca optimize-allocation-liveness
func.func @f(%a: f32, %out: memref<f32>) {
  %m = memref.alloc() : memref<f32>
  memref.store %a, %m[] : memref<f32>
  %x = memref.load %m[] : memref<f32>
  memref.store %x, %out[] : memref<f32>
  memref.dealloc %m : memref<f32>
  return
}
// SETS: buffer-hoisting buffer-loop-hoisting promote-buffers-to-stack
func.func @f(%c: i1, %a: f32, %out: memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %m = memref.alloc() : memref<f32>
    memref.store %a, %m[] : memref<f32>
    memref.copy %m, %out : memref<f32> to memref<f32>
  }
  %chosen = scf.if %c -> memref<f32> {
    %n = memref.alloc() : memref<f32>
    scf.yield %n : memref<f32>
  } else {
    scf.yield %out : memref<f32>
  }
  memref.store %a, %chosen[] : memref<f32>
  %small = memref.alloc() : memref<f32>
  memref.store %a, %small[] : memref<f32>
  return
}
// SETS: mem2reg sroa
func.func @f(%a: f32) -> (f32, f32) {
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<f32>
  memref.store %a, %m[] : memref<f32>
  %x = memref.load %m[] : memref<f32>
  %n = memref.alloca() : memref<2xf32>
  memref.store %a, %n[%c1] : memref<2xf32>
  %y = memref.load %n[%c1] : memref<2xf32>
  return %x, %y : f32, f32
}
// SETS: memref.expand_realloc expand-realloc
func.func @f(%a: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xf32>
  memref.store %a, %m[%c1] : memref<2xf32>
  %n = memref.realloc %m : memref<2xf32> to memref<4xf32>
  %r = memref.load %n[%c1] : memref<4xf32>
  return %r : f32
}
// SETS: memref.expand_ops memref-expand
func.func @f(%m: memref<2x2xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %shape = memref.alloca() : memref<1xindex>
  memref.store %c4, %shape[%c0] : memref<1xindex>
  %flat = memref.reshape %m(%shape) : (memref<2x2xf32>, memref<1xindex>) -> memref<4xf32>
  %r = memref.load %flat[%c0] : memref<4xf32>
  return %r : f32
}
// SETS: memref.bubble_down_memory_space_casts bubble-down-memory-space-casts
func.func @f(%m: memref<f32, 1>) -> f32 {
  %cast = memref.memory_space_cast %m : memref<f32, 1> to memref<f32>
  %r = memref.load %cast[] : memref<f32>
  return %r : f32
}
// SETS: canonicalization.bufferization
func.func @f(%m: memref<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<?xf32> to tensor<?xf32>
  %r = tensor.dim %t, %c0 : tensor<?xf32>
  return %r : index
}
// SETS: convert-bufferization-to-memref
func.func @f(%m: memref<f32>) -> f32 {
  %copy = bufferization.clone %m : memref<f32> to memref<f32>
  %r = memref.load %copy[] : memref<f32>
  return %r : f32
}
// SETS: bufferization.canonicalize_dealloc buffer-deallocation-simplification
// SETS: bufferization-lower-deallocations
func.func @f() {
  %false = arith.constant false
  %m = memref.alloc() : memref<f32>
  bufferization.dealloc (%m : memref<f32>) if (%false)
  return
}
// SETS: linalg.vectorize_copy
func.func @f(%out: memref<4xf32>, %a: f32) {
  %m = memref.alloc() : memref<4xf32>
  linalg.fill ins(%a : f32) outs(%m : memref<4xf32>)
  memref.copy %m, %out : memref<4xf32> to memref<4xf32>
  return
}
// SETS: linalg.forward_copies
func.func @f(%in: memref<3xf32>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  linalg.fill ins(%p : f32) outs(%m : memref<4xf32>)
  %v = memref.subview %m[0] [3] [1] : memref<4xf32> to memref<3xf32, strided<[1]>>
  memref.copy %in, %v : memref<3xf32> to memref<3xf32, strided<[1]>>
  %r = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// SETS: convert-linalg-to-loops convert-linalg-to-affine-loops convert-linalg-to-parallel-loops
func.func @f(%m: memref<2x2xf32>, %a: f32) {
  linalg.fill ins(%a : f32) outs(%m : memref<2x2xf32>)
  return
}
