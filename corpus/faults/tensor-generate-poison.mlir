// MLIR: 22.1.8
// Cause: A yielded poison becomes the element of a dense constant.
// Argument: `check` alone.
// Pattern: GenerateToConstant
// Kind: crash
// Root: tensor.generate
// Ops: ub.poison tensor.generate
// Needs: ub\.poison
// Options: --patterns 'tensor.rewrite_as_constant{aggressive=true}'
func.func @f() -> tensor<1xi8> {
  %0 = ub.poison : i8
  %generated = tensor.generate  {
  ^bb0(%arg0: index):
    tensor.yield %0 : i8
  } : tensor<1xi8>
  return %generated : tensor<1xi8>
}
