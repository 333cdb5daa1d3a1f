// MLIR: 22.1.8
// Cause: The constant 1 is broadcast only for vectors, so a tensor is replaced by a scalar.
// Argument: MLIR's verifier.
// Pattern: PowIStrengthReduction@math.fpowi
// Kind: invalid-ir
// Root: math.fpowi
// Ops: math.fpowi
// Needs: type of return operand \d+
// Options: --patterns 'math.algebraic_simplification/PowIStrengthReduction@math.fpowi' --once
func.func @f(%arg0: tensor<f32>) -> tensor<f32> {
  %cst = arith.constant dense<0> : tensor<i64>
  %0 = math.fpowi %arg0, %cst : tensor<f32>, tensor<i64>
  return %0 : tensor<f32>
}

// -----

// Pattern: PowIStrengthReduction@math.ipowi
// Kind: invalid-ir
// Root: math.ipowi
// Ops: math.ipowi
// Needs: type of return operand \d+
// Options: --patterns 'math.algebraic_simplification/PowIStrengthReduction@math.ipowi' --once
func.func @f(%arg0: tensor<i16>) -> tensor<i16> {
  %cst = arith.constant dense<0> : tensor<i16>
  %0 = math.ipowi %arg0, %cst : tensor<i16>
  return %0 : tensor<i16>
}
