// Pattern: fold:vector.extract
// Kind: wrong-value
// Options: --patterns canonicalization
// Cause: An extract is moved through a `shape_cast` with strides that ignore `vscale`.
// Confirmed: mlir-runner
func.func @f(%v: vector<[4]xi32>) -> i32 {
  %rows = vector.shape_cast %v : vector<[4]xi32> to vector<2x[2]xi32>
  %r = vector.extract %rows[1, 0] : i32 from vector<2x[2]xi32>
  return %r : i32
}
