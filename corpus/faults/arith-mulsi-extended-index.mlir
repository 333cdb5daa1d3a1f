// MLIR: 22.1.8
// Cause: The high half becomes an `extsi`, which cannot give an `index`.
// Argument: MLIR's verifier.
// Pattern: MulSIExtendedRHSOne
// Kind: invalid-ir
// Root: arith.mulsi_extended
// Ops: arith.mulsi_extended
// Needs: 'arith\.extsi' op result
// Options: --patterns canonicalization.arith/MulSIExtendedRHSOne --once
func.func @f(%arg0: index) {
  %c1 = arith.constant 1 : index
  %low, %high = arith.mulsi_extended %arg0, %c1 : index
  return
}
