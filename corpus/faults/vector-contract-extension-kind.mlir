// Pattern: FoldArithExtIntoContractionOp#2
// Kind: wrong-value
// Options: --patterns vector.fold_arith_extension
// Cause: A contraction that absorbs extensions adds, whatever its combining kind was.
// Confirmed: The `kind` attribute names the combining op, and the result has `add` for `maxsi`.
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %acc: i32) -> i32 {
  %x = arith.extsi %a : vector<2xi8> to vector<2xi32>
  %y = arith.extsi %b : vector<2xi8> to vector<2xi32>
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %x, %y, %acc : vector<2xi32>, vector<2xi32> into i32
  return %r : i32
}
