// MLIR: 22.1.8
// Cause: An all-true mask hands over its op, although an empty one with a passthru has none.
// Argument: `mlir-opt` crashes too.
// Pattern: fold:vector.mask
// Kind: crash
// Root: vector.mask
// Ops: vector.mask
// Needs: vector\.yield
// Options: --patterns canonicalization
func.func @f(%arg0: vector<i32>) -> vector<i32> {
  %cst = arith.constant dense<true> : vector<1xi1>
  %0 = vector.mask %cst, %arg0 { vector.yield %arg0 : vector<i32> } : vector<1xi1> -> vector<i32>
  return %0 : vector<i32>
}
