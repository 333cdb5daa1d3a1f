// MLIR: 22.1.8
// Cause: A shared output is replaced by its constant first value, even as the destination of an
//   insertion.
// Argument: MLIR's verifier.
// Pattern: pass:sccp
// Kind: invalid-ir
// Ops: scf.forall tensor.parallel_insert_slice
// Needs: 'tensor\.parallel_insert_slice' op may only insert into an output block argument
// Options: --patterns sccp
func.func @f(%arg0: index, %arg1: tensor<bf16>) {
  %cst = arith.constant dense<0.000000e+00> : tensor<bf16>
  %0 = scf.forall (%arg2) in (%arg0) shared_outs(%arg3 = %cst) -> (tensor<bf16>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg3[] [] [] : tensor<bf16> into tensor<bf16>
    }
  }
  return
}
