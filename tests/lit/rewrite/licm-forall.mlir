// The body of a `forall` that runs once needs constants for its counters, in front of it.
// RUN: mlir-assay check %s --patterns licm | FileCheck %s
// CHECK: @once: proved

func.func @once(%memory: memref<1xi32>, %value: i32) {
  scf.forall (%i) in (1) {
    memref.store %value, %memory[%i] : memref<1xi32>
  }
  return
}
