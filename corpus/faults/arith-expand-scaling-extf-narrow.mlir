// MLIR: 22.1.8
// Cause: The scale is extended to the result's type, which may be no wider.
// Argument: MLIR's verifier.
// Pattern: ScalingExtFOpConverter
// Kind: invalid-ir
// Root: arith.scaling_extf
// Ops: arith.scaling_extf
// Needs: 'arith\.extf' op operand type 'f8E8M0FNU'
// Options: --patterns arith.expand_ops/ScalingExtFOpConverter --once
func.func @f(%arg0: f4E2M1FN, %arg1: f8E8M0FNU) {
  %0 = arith.scaling_extf %arg0, %arg1 : f4E2M1FN, f8E8M0FNU to f8E8M0FNU
  return
}
