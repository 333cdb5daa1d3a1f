// MLIR: 22.1.8
// Cause: A read is hoisted out of a loop that may not run.
// Argument: Outside the loop, the read breaks its `in_bounds`.
// Upstream: https://github.com/llvm/llvm-project/pull/112752
// Pattern: pass:hoist-redundant-vector-transfers
// Kind: new-ub
// Ops: scf.for vector.transfer_read
// Readings: transfer-bounds
// Options: --patterns hoist-redundant-vector-transfers
func.func @f(%arg0: memref<?xi32>, %arg1: index, %arg2: i32) {
  scf.for %arg3 = %arg1 to %arg1 step %arg1 {
    %0 = vector.transfer_read %arg0[%arg1], %arg2 {in_bounds = [true]} : memref<?xi32>, vector<1xi32>
  }
  return
}
