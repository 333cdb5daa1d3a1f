// The documentation has a multi_reduction combine its source with the accumulator. With no
// dimension to reduce, MLIR folds it to the source, before any lowering sees it.
func.func @f(%source: vector<2xi32>, %accumulator: vector<2xi32>) -> vector<2xi32> {
  %sum = vector.multi_reduction <add>, %source, %accumulator [] : vector<2xi32> to vector<2xi32>
  return %sum : vector<2xi32>
}
