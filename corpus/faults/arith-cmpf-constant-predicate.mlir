// MLIR: 22.1.8
// Cause: The predicates `true` and `false` have no integer counterpart, and reach an unreachable
//   case.
// Argument: `mlir-opt` crashes too.
// Pattern: CmpFIntToFPConst
// Kind: crash
// Root: arith.cmpf
// Ops: arith.uitofp arith.cmpf
// Needs: cmpf (true|false)
// Options: --patterns CmpFIntToFPConst
func.func @f(%arg0: i32) -> i1 {
  %cst = arith.constant -0.000000e+00 : f4E2M1FN
  %0 = arith.uitofp %arg0 : i32 to f4E2M1FN
  %1 = arith.cmpf false, %0, %cst : f4E2M1FN
  return %1 : i1
}
