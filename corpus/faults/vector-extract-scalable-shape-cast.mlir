// MLIR: 22.1.8
// Cause: An extract is moved through a `shape_cast` with strides that ignore `vscale`.
// Pattern: fold:vector.extract
// Kind: wrong-value
// Root: vector.extract
// Ops: vector.shape_cast vector.extract
// Needs: vector<[^>]*\[\d
// Options: --patterns canonicalization
func.func @f(%v: vector<[4]xi32>) -> i32 {
  %rows = vector.shape_cast %v : vector<[4]xi32> to vector<2x[2]xi32>
  %r = vector.extract %rows[1, 0] : i32 from vector<2x[2]xi32>
  return %r : i32
}
