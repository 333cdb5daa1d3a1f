// MLIR: 22.1.8
// Cause: The mask is unpacked along its first dimension, although the permutation map unpacks
//   another.
// Argument: MLIR's verifier.
// Pattern: TransferOpConversion@vector.transfer_read
// Kind: invalid-ir
// Root: vector.transfer_read
// Ops: vector.transfer_read
// Needs: 'vector\.transfer_read' op inferred mask type
// Options: --patterns vector.transfer_to_scf
func.func @f(%arg0: memref<1x1xi32>, %arg1: index, %arg2: i32, %arg3: vector<1x2xi1>) -> vector<2x1xi32> {
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 {in_bounds = [false, true], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : memref<1x1xi32>, vector<2x1xi32>
  return %0 : vector<2x1xi32>
}
