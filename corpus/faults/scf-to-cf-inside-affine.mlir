// MLIR: 22.1.8
// Cause: Control flow is lowered to blocks inside an op that allows only one.
// Argument: MLIR's verifier.
// Pattern: pass:convert-scf-to-cf
// Kind: invalid-ir
// Root: scf.index_switch
// Ops: affine.for scf.index_switch
// Needs: 'affine\.for' op expects region
// Options: --patterns convert-scf-to-cf
func.func @f(%arg0: index) {
  affine.for %arg1 = 0 to 0 step 0 {
    scf.index_switch %arg0 
    default {
    }
  }
  return
}
