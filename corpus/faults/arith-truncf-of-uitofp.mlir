// MLIR: 22.1.8
// Cause: The unsigned pattern also turns two roundings into one.
// Argument: A value just above a tie is first rounded onto it, and then to even.
// Pattern: TruncFUIToFPToUIToFP
// Kind: wrong-value
// Root: arith.truncf
// Ops: arith.uitofp arith.truncf
// Options: --patterns canonicalization
func.func @f(%arg0: i32) -> bf16 {
  %0 = arith.uitofp %arg0 : i32 to f32
  %1 = arith.truncf %0 : f32 to bf16
  return %1 : bf16
}
