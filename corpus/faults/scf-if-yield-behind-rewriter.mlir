// MLIR: 22.1.8
// Cause: The uses of a result are replaced directly, not through the rewriter.
// Argument: Its source.
// Pattern: ReplaceIfYieldWithConditionOrValue
// Kind: broken-contract
// Root: scf.if
// Ops: scf.if
// Options: --patterns canonicalization --order-seed 76
func.func @f(%arg0: f32, %arg1: i1) -> f32 {
  %0 = scf.if %arg1 -> (f32) {
    scf.yield %arg0 : f32
  } else {
    scf.yield %arg0 : f32
  }
  return %0 : f32
}

// -----

// Pattern: ReplaceIfYieldWithConditionOrValue
// Kind: broken-contract
// Root: scf.if
// Ops: scf.if arith.bitcast
// Options: --patterns canonicalization
func.func @f(%arg0: i1) -> i1 {
  %true = arith.constant true
  %0 = scf.if %arg0 -> (i1) {
    %1 = arith.bitcast %true : i1 to i1
    scf.yield %1 : i1
  } else {
    scf.yield %arg0 : i1
  }
  return %0 : i1
}
