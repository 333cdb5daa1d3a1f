// MLIR: 22.1.8
// Cause: The source is cast to a static size that the op still has as an operand.
// Argument: MLIR's verifier.
// Pattern: InsertSliceOpSourceCastInserter@tensor.insert_slice
// Kind: invalid-ir
// Root: tensor.insert_slice
// Ops: tensor.insert_slice
// Needs: expected type to be
// Options: --patterns 'canonicalization.tensor/InsertSliceOpSourceCastInserter@tensor.insert_slice' --once
func.func @f(%arg0: tensor<?xi2>, %arg1: tensor<1xi2>) {
  %c0 = arith.constant 0 : index
  %inserted_slice = tensor.insert_slice %arg0 into %arg1[0] [%c0] [1] : tensor<?xi2> into tensor<1xi2>
  return
}
