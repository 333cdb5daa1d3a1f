// MLIR: 22.1.8
// Cause: The scale is extended to the input's type, which may be no wider.
// Argument: MLIR's verifier.
// Pattern: ScalingTruncFOpConverter
// Kind: invalid-ir
// Root: arith.scaling_truncf
// Ops: arith.scaling_truncf
// Needs: 'arith\.extf' op operand type 'f8E8M0FNU'
// Options: --patterns arith.expand_ops
func.func @f(%arg0: f8E8M0FNU, %arg1: f6E3M2FN) -> f4E2M1FN {
  %0 = arith.scaling_truncf %arg1, %arg0 : f6E3M2FN, f8E8M0FNU to f4E2M1FN
  return %0 : f4E2M1FN
}
