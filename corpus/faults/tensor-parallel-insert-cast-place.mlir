// MLIR: 22.1.8
// Cause: The cast of the source is put inside `in_parallel`, as the test for that place looks at
//   the wrong op.
// Argument: MLIR's verifier.
// Pattern: InsertSliceOpSourceCastInserter@tensor.parallel_insert_slice
// Kind: invalid-ir
// Root: tensor.parallel_insert_slice
// Ops: scf.forall tensor.parallel_insert_slice
// Needs: 'scf\.forall\.in_parallel' op expected only ParallelCombiningOpInterface ops
// Options: --patterns 'canonicalization.tensor/InsertSliceOpSourceCastInserter@tensor.parallel_insert_slice' --once
func.func @f(%arg0: index, %arg1: tensor<?xi31>, %arg2: tensor<1xi31>) {
  %c0 = arith.constant 0 : index
  %0 = scf.forall (%arg3) in (0) shared_outs(%arg4 = %arg2) -> (tensor<1xi31>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg4[%arg0] [%c0] [1] : tensor<?xi31> into tensor<1xi31>
    }
  }
  return
}
