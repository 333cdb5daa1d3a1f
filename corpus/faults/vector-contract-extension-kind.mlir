// MLIR: 22.1.8
// Cause: A contraction that absorbs extensions adds, whatever its combining kind was.
// Argument: The `kind` attribute names the combining op, and the result has `add` for `maxsi`.
// Pattern: FoldArithExtIntoContractionOp#2
// Kind: wrong-value
// Root: vector.contract
// Ops: arith.extsi arith.extsi vector.contract
// Needs: #vector\.kind<(?!add>)
// Options: --patterns vector.fold_arith_extension
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %acc: i32) -> i32 {
  %x = arith.extsi %a : vector<2xi8> to vector<2xi32>
  %y = arith.extsi %b : vector<2xi8> to vector<2xi32>
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %x, %y, %acc : vector<2xi32>, vector<2xi32> into i32
  return %r : i32
}
