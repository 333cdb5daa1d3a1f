// MLIR: 22.1.8
// Cause: A subview is taken of a memref of size 0, where the verifier allows no offset.
// Argument: MLIR's verifier.
// Pattern: DropInnerMostUnitDimsTransferWrite
// Kind: invalid-ir
// Root: vector.transfer_write
// Ops: vector.transfer_write
// Needs: offset \d+ is out-of-bounds
// Options: --patterns vector.drop_inner_most_unit_dims_from_xfer_ops
func.func @f(%arg0: index, %arg1: memref<0x1xi16>, %arg2: vector<1x1xi16>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %arg2, %arg1[%arg0, %c0] : vector<1x1xi16>, memref<0x1xi16>
  return
}
