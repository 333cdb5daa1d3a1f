// MLIR: 22.1.8
// Cause: A conversion and a truncation round twice, and become one conversion that rounds once.
// Pattern: TruncFSIToFPToSIToFP
// Kind: wrong-value
// Root: arith.truncf
// Ops: arith.sitofp arith.truncf
// Options: --patterns canonicalization
func.func @f(%arg0: i16) -> f8E5M2 {
  %0 = arith.sitofp %arg0 : i16 to f16
  %1 = arith.truncf %0 : f16 to f8E5M2
  return %1 : f8E5M2
}
