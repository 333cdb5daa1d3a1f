// One iteration of a loop stands for all in a proof, and shows no race. So an access that the new
// iteration adds must not pass, even if it changes no value.
// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @unused_load: refuted: new-ub
// CHECK: @idle_store: refuted: new-ub
// CHECK: @atomic_made_plain: refuted: new-ub
// CHECK: @own_cell_read_again: proved
// CHECK: @other_buffer_read: proved

//--- before.mlir
func.func @unused_load(%a: memref<100xindex>, %b: memref<100xindex>) {
  scf.forall (%i) in (100) {
    memref.store %i, %a[%i] : memref<100xindex>
  }
  return
}
func.func @idle_store(%a: memref<?xi32>, %n: index) {
  scf.forall (%i) in (%n) {
    %x = arith.index_cast %i : index to i32
    memref.store %x, %a[%i] : memref<?xi32>
  }
  return
}
func.func @atomic_made_plain(%a: memref<i32>, %n: index, %x: i32) {
  scf.forall (%i) in (%n) {
    %old = memref.atomic_rmw addi %x, %a[] : (i32, memref<i32>) -> i32
  }
  return
}
func.func @own_cell_read_again(%a: memref<?xi32>, %n: index) {
  scf.forall (%i) in (%n) {
    %x = memref.load %a[%i] : memref<?xi32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %a[%i] : memref<?xi32>
  }
  return
}
func.func @other_buffer_read(%a: memref<?xindex>, %b: memref<f32>, %n: index) {
  scf.forall (%i) in (%n) {
    memref.store %i, %a[%i] : memref<?xindex>
  }
  return
}

//--- after.mlir
func.func @unused_load(%a: memref<100xindex>, %b: memref<100xindex>) {
  %c7 = arith.constant 7 : index
  scf.forall (%i) in (100) {
    %unused = memref.load %b[%c7] : memref<100xindex>
    memref.store %i, %a[%i] : memref<100xindex>
  }
  return
}
func.func @idle_store(%a: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  scf.forall (%i) in (%n) {
    %x = arith.index_cast %i : index to i32
    memref.store %x, %a[%i] : memref<?xi32>
    %first = memref.load %a[%c0] : memref<?xi32>
    memref.store %first, %a[%c0] : memref<?xi32>
  }
  return
}
func.func @atomic_made_plain(%a: memref<i32>, %n: index, %x: i32) {
  scf.forall (%i) in (%n) {
    %old = memref.load %a[] : memref<i32>
    %new = arith.addi %x, %old : i32
    memref.store %new, %a[] : memref<i32>
  }
  return
}
func.func @own_cell_read_again(%a: memref<?xi32>, %n: index) {
  scf.forall (%i) in (%n) {
    %x = memref.load %a[%i] : memref<?xi32>
    %z = memref.load %a[%i] : memref<?xi32>
    %y = arith.addi %x, %z : i32
    memref.store %y, %a[%i] : memref<?xi32>
  }
  return
}
func.func @other_buffer_read(%a: memref<?xindex>, %b: memref<f32>, %n: index) {
  scf.forall (%i) in (%n) {
    %unused = memref.load %b[] : memref<f32>
    memref.store %i, %a[%i] : memref<?xindex>
  }
  return
}
