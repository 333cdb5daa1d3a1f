// MLIR: 22.1.8
// Cause: An extract at a run-time position becomes a scalar load, which is undefined where the
//   extract was only poison.
// Argument: `vector.extract` out of bounds is documented to give poison.
// Pattern: ExtractOpFromLoad
// Kind: new-ub
// Root: vector.extract
// Ops: vector.load vector.extract
// Needs: vector\.extract %\w+\[[^]]*%
// Options: --patterns vector.sink_mem_ops
func.func @f(%m: memref<2xi32>, %at: index) -> i32 {
  %zero = arith.constant 0 : index
  %v = vector.load %m[%zero] : memref<2xi32>, vector<2xi32>
  %r = vector.extract %v[%at] : i32 from vector<2xi32>
  return %r : i32
}
