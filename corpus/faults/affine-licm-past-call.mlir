// MLIR: 22.1.8
// Cause: A load is hoisted out of a loop in which a call writes the same memory.
// Pattern: pass:affine-loop-invariant-code-motion
// Kind: wrong-value
// Ops: memref.get_global memref.store memref.get_global affine.for affine.load func.call
// Options: --patterns affine-loop-invariant-code-motion
memref.global @cell : memref<i32> = dense<0>
func.func @set(%x: i32) {
  %cell = memref.get_global @cell : memref<i32>
  memref.store %x, %cell[] : memref<i32>
  return
}
func.func @f(%x: i32) -> i32 {
  %cell = memref.get_global @cell : memref<i32>
  %r = affine.for %i = 0 to 2 iter_args(%last = %x) -> i32 {
    %v = affine.load %cell[] : memref<i32>
    func.call @set(%x) : (i32) -> ()
    affine.yield %v : i32
  }
  return %r : i32
}
