// MLIR: 22.1.8
// Cause: The loop for a 1-D transfer skips the mask of a broadcast dimension, so a masked-off
//   scalar is still read.
// Argument: A masked-off lane must get the padding.
// Pattern: TransferOp1dConversion@vector.transfer_read
// Kind: wrong-value
// Root: vector.transfer_read
// Ops: vector.transfer_read
// Needs: -> \(0\)
// Options: --patterns 'vector.transfer_to_scf{full_unroll=true}'
func.func @f(%arg0: bf16, %arg1: memref<bf16>, %arg2: vector<1xi1>) -> vector<1xbf16> {
  %0 = vector.transfer_read %arg1[], %arg0, %arg2 {in_bounds = [true], permutation_map = affine_map<() -> (0)>} : memref<bf16>, vector<1xbf16>
  return %0 : vector<1xbf16>
}
