// MLIR: 22.1.8
// Cause: If one result of the `scf.if` is forwarded twice, the second copy gets the else value in
//   the body.
// Upstream: https://github.com/llvm/llvm-project/issues/219456
// Pattern: WhileMoveIfDown
// Kind: wrong-value
// Root: scf.while
// Ops: scf.while arith.cmpi scf.if arith.muli
// Options: --patterns canonicalization
func.func @f(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
  %0:3 = scf.while (%arg4 = %arg0) : (i32) -> (i32, i32, i32) {
    %1 = arith.cmpi slt, %arg4, %arg1 : i32
    %2 = scf.if %1 -> (i32) {
      %3 = arith.muli %arg4, %arg2 : i32
      scf.yield %3 : i32
    } else {
      scf.yield %arg3 : i32
    }
    scf.condition(%1) %arg4, %2, %2 : i32, i32, i32
  } do {
  ^bb0(%arg4: i32, %arg5: i32, %arg6: i32):
    scf.yield %arg6 : i32
  }
  return %0#0 : i32
}
