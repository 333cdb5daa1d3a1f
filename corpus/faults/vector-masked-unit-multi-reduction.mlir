// MLIR: 22.1.8
// Cause: Masked-off lanes of a reduction over unit dimensions get the source, not the accumulator.
// Pattern: ElideUnitDimsInMultiDimReduction
// Kind: wrong-value
// Root: vector.multi_reduction
// Ops: vector.mask vector.multi_reduction
// Options: --patterns canonicalization
func.func @f(%v: vector<2x1xi32>, %acc: vector<2xi32>, %mask: vector<2x1xi1>) -> vector<2xi32> {
  %r = vector.mask %mask { vector.multi_reduction <add>, %v, %acc [1] : vector<2x1xi32> to vector<2xi32> } : vector<2x1xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// Pattern: ElideUnitDimsInMultiDimReduction
// Kind: new-poison
// Root: vector.multi_reduction
// Ops: ub.poison vector.mask vector.multi_reduction
// Readings: empty-reduction
// Options: --patterns canonicalization.vector
func.func @f(%arg0: vector<1x1xi1>, %arg1: vector<1x1xf32>) -> vector<1x1xf32> {
  %0 = ub.poison : vector<1x1xf32>
  %1 = vector.mask %arg0 { vector.multi_reduction <minnumf>, %0, %arg1 [] : vector<1x1xf32> to vector<1x1xf32> } : vector<1x1xi1> -> vector<1x1xf32>
  return %1 : vector<1x1xf32>
}
