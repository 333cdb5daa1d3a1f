// MLIR: 22.1.8
// Cause: A read of a tensor is marked speculatable even with `in_bounds`, and is hoisted out of a
//   loop that does not run.
// Argument: Outside the loop, the read breaks its `in_bounds`.
// Pattern: pass:hoist-redundant-vector-broadcasts
// Kind: new-ub
// Ops: scf.forall vector.transfer_read
// Readings: transfer-bounds
// Options: --patterns hoist-redundant-vector-broadcasts
func.func @f(%arg0: index, %arg1: i128, %arg2: tensor<1xi128>) {
  scf.forall (%arg3) = (1) to (%arg0) step (%arg0) {
    %0 = vector.transfer_read %arg2[%arg0], %arg1 {in_bounds = [true]} : tensor<1xi128>, vector<1xi128>
  }
  return
}
