// MLIR: 22.1.8
// Cause: The folder builds a map from the empty permutation of a rank-0 transpose.
// Argument: `mlir-opt` hangs too.
// Pattern: fold:vector.extract
// Kind: hang
// Root: vector.extract
// Ops: vector.transpose vector.extract
// Options: --patterns canonicalization
func.func @f(%arg0: vector<i16>) -> i16 {
  %0 = vector.transpose %arg0, [] : vector<i16> to vector<i16>
  %1 = vector.extract %0[] : i16 from vector<i16>
  return %1 : i16
}
