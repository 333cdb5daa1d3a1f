// MLIR: 22.1.8
// Cause: Shared outputs are ignored, so their block arguments and results get no replacement.
// Argument: `mlir-opt` crashes too.
// Pattern: pass:scf-forall-to-for
// Kind: crash
// Root: builtin.module
// Ops: scf.forall
// Needs: shared_outs
// Options: --patterns scf-forall-to-for
func.func @f(%arg0: tensor<index>, %arg1: index) -> tensor<index> {
  %0 = scf.forall (%arg2, %arg3) = (%arg1, 0) to (0, 0) step (0, 0) shared_outs(%arg4 = %arg0) -> (tensor<index>) {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<index>
}
