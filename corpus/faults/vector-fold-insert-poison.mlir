// MLIR: 22.1.8
// Cause: A poison scalar is put among the elements of a dense constant.
// Argument: `mlir-opt` crashes too.
// Pattern: fold:vector.insert
// Kind: crash
// Root: vector.insert
// Ops: ub.poison vector.insert
// Needs: ub\.poison
// Options: --patterns vector.unroll
func.func @f() -> vector<i1> {
  %0 = ub.poison : i1
  %cst = arith.constant dense<false> : vector<i1>
  %1 = vector.insert %0, %cst [] : i1 into vector<i1>
  return %1 : vector<i1>
}

// -----

// Pattern: fold:vector.insert
// Kind: crash
// Root: vector.insert
// Ops: ub.poison vector.extract vector.insert
// Needs: ub\.poison
// Options: --patterns vector.cast_away_vector_leading_one_dim
func.func @f() -> vector<i1> {
  %0 = ub.poison : vector<i1>
  %1 = vector.extract %0[] : i1 from vector<i1>
  %cst = arith.constant dense<false> : vector<i1>
  %2 = vector.insert %1, %cst [] : i1 into vector<i1>
  return %2 : vector<i1>
}

// -----

// Pattern: fold:vector.insert
// Kind: crash
// Root: vector.insert
// Ops: ub.poison vector.outerproduct
// Needs: ub\.poison
// Options: --patterns vector.lower_contraction_fully
func.func @f(%arg0: vector<1xf32>) -> vector<1x1xf32> {
  %0 = ub.poison : vector<1xf32>
  %1 = vector.outerproduct %arg0, %0 : vector<1xf32>, vector<1xf32>
  return %1 : vector<1x1xf32>
}
