// SETS: canonicalization.cf lift-cf-to-scf
func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^end(%a : i32), ^end(%b : i32)
^end(%r: i32):
  return %r : i32
}
// SETS: canonicalization.scf scf.lower_to_cf convert-scf-to-cf control-flow-sink
func.func @f(%c: i1, %a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %r = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %a : i32 }
  return %r : i32
}
// SETS: licm loop-invariant-code-motion scf-for-loop-peeling scf-for-to-while
// SETS: scf-for-loop-range-folding
func.func @f(%a: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %c0 to %c5 step %c2 iter_args(%sum = %c0) -> index {
    %x = arith.muli %a, %a : index
    %j = arith.addi %i, %c2 : index
    %y = arith.xori %x, %j : index
    %next = arith.addi %sum, %y : index
    scf.yield %next : index
  }
  return %r : index
}
// SETS: scf.for_loop_canonicalization scf-for-loop-canonicalization
func.func @f(%m: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c2 {
    %size = affine.min affine_map<(d0) -> (2, 4 - d0)>(%i)
    memref.store %size, %m[%i] : memref<4xindex>
  }
  return
}
// SETS: scf-for-loop-specialization scf-parallel-loop-specialization
func.func @f(%m: memref<4xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = affine.min affine_map<(d0) -> (4, d0)>(%n)
  scf.for %i = %c0 to %end step %c1 { memref.store %i, %m[%i] : memref<4xindex> }
  scf.parallel (%i) = (%c0) to (%end) step (%c1) { memref.store %n, %m[%i] : memref<4xindex> }
  return
}
// SETS: scf-parallel-for-to-nested-fors scf-parallel-loop-fusion scf-parallel-loop-tiling
func.func @f(%a: index) -> memref<4xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<4xindex>
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) { memref.store %i, %m[%i] : memref<4xindex> }
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) { memref.store %a, %m[%i] : memref<4xindex> }
  return %m : memref<4xindex>
}
// SETS: scf-forall-to-for scf-forall-to-parallel
func.func @f(%m: memref<4xindex>) {
  scf.forall (%i) in (4) { memref.store %i, %m[%i] : memref<4xindex> }
  return
}
// SETS: scf.rotate_while scf.uplift_while_to_for
func.func @f(%m: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %c4 : index
    scf.condition(%more) %i : index
  } do {
  ^body(%i: index):
    memref.store %i, %m[%i] : memref<4xindex>
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  return
}
// SETS: canonicalization.affine affine.lower lower-affine
func.func @f(%a: index) -> index {
  %x = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%a)
  %y = affine.apply affine_map<(d0) -> (d0 + 1)>(%x)
  return %y : index
}
// SETS: affine.expand_index_ops affine.expand_index_ops_as_affine affine-expand-index-ops
// SETS: affine-expand-index-ops-as-affine
func.func @f(%a: i2, %b: i2) -> index {
  %i = arith.index_castui %a : i2 to index
  %j = arith.index_castui %b : i2 to index
  %r = affine.linearize_index [%i, %j] by (4, 4) : index
  return %r : index
}
// SETS: affine-simplify-min-max affine-simplify-structures
func.func @f(%a: index) -> index {
  %x = affine.min affine_map<(d0) -> (d0 mod 4 + d0 floordiv 4 * 4 - d0 + 2, 9)>(%a)
  %y = affine.min affine_map<()[s0] -> (s0, 12)>()[%x]
  return %y : index
}
// SETS: affine-loop-coalescing affine-loop-invariant-code-motion affine-loop-tile
// SETS: affine-loop-unroll affine-loop-unroll-jam affine-parallelize affine-super-vectorize
func.func @f(%m: memref<4x4xf32>, %a: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = arith.negf %a : f32
      affine.store %x, %m[%i, %j] : memref<4x4xf32>
    }
  }
  return
}
// SETS: affine-loop-normalize affine-raise-from-memref
func.func @f(%m: memref<8xf32>, %a: f32) {
  affine.for %i = 2 to 8 step 2 { memref.store %a, %m[%i] : memref<8xf32> }
  return
}
// SETS: affine-loop-fusion
func.func @f(%out: memref<4xf32>, %a: f32) {
  %m = memref.alloc() : memref<4xf32>
  affine.for %i = 0 to 4 { affine.store %a, %m[%i] : memref<4xf32> }
  affine.for %i = 0 to 4 {
    %x = affine.load %m[%i] : memref<4xf32>
    affine.store %x, %out[%i] : memref<4xf32>
  }
  return
}
// SETS: affine-scalrep affine.fold_memref_aliases affine-fold-memref-alias-ops
func.func @f(%m: memref<8xf32>, %a: f32) -> f32 {
  %v = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  affine.store %a, %v[1] : memref<4xf32, strided<[1], offset: 2>>
  %r = affine.load %v[1] : memref<4xf32, strided<[1], offset: 2>>
  return %r : f32
}
