// MLIR: 22.1.8
// Cause: The two vectors are added, although their types may differ.
// Argument: MLIR's verifier.
// Pattern: ChainedReduction
// Kind: invalid-ir
// Root: vector.reduction
// Ops: scf.parallel vector.reduction vector.reduction
// Needs: 'arith\.addi' op requires the same type for all operands and results
// Options: --patterns vector.fold_chained_reductions
func.func @f(%arg0: i32, %arg1: index, %arg2: vector<1xi32>, %arg3: vector<i32>) {
  %0 = scf.parallel (%arg4) = (%arg1) to (%arg1) step (%arg1) init (%arg0) -> i32 {
    %1 = vector.reduction <maxui>, %arg2 : vector<1xi32> into i32
    %2 = vector.reduction <add>, %arg3, %1 : vector<i32> into i32
    scf.reduce(%2 : i32) {
    ^bb0(%arg5: i32, %arg6: i32):
      scf.reduce.return %arg0 : i32
    }
  }
  return
}
