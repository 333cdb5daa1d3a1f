// MLIR: 22.1.8
// Cause: The expansion asks for the bit width of `index`.
// Argument: `mlir-opt` crashes too.
// Pattern: @math.ctlz
// Kind: crash
// Root: math.ctlz
// Ops: math.ctlz
// Needs: index
// Options: --patterns 'math.expand_ops/@math.ctlz' --once
func.func @f(%arg0: index) {
  %0 = math.ctlz %arg0 : index
  return
}
