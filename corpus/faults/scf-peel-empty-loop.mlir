// MLIR: 22.1.8
// Cause: If the lower bound is above the upper, the split point lies below both, and the peeled
//   iteration runs.
// Pattern: ForLoopPeelingPattern
// Kind: wrong-value
// Root: scf.for
// Ops: scf.for arith.addi
// Options: --patterns scf-for-loop-peeling
func.func @f(%low: index, %x: i32) -> i32 {
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %r = scf.for %i = %low to %three step %two iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// Pattern: ForLoopPeelingPattern
// Kind: wrong-call
// Root: scf.for
// Ops: scf.for func.call
// Options: --patterns scf-for-loop-peeling
func.func @f(%arg0: index, %arg1: f32, %arg2: index) {
  %0 = scf.for %arg3 = %arg0 to %arg2 step %arg0 iter_args(%arg4 = %arg1) -> (f32) {
    func.call @external_0(%arg4) : (f32) -> ()
    scf.yield %arg1 : f32
  }
  return
}
func.func private @external_0(f32)

// -----

// Pattern: ForLoopPeelingPattern
// Kind: new-ub
// Root: scf.for
// Ops: scf.for affine.store
// Options: --patterns scf-for-loop-peeling
func.func @f(%arg0: index, %arg1: index, %arg2: memref<1xf32, strided<[1]>>, %arg3: f32) {
  scf.for %arg4 = %arg0 to %arg1 step %arg0 {
    affine.store %arg3, %arg2[symbol(%arg0)] : memref<1xf32, strided<[1]>>
  }
  return
}
