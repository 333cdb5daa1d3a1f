// MLIR: 22.1.8
// Cause: A slice that starts before an inserted one and overlaps it is taken to be apart from it,
//   and is read from an earlier insert.
// Pattern: fold:vector.extract_strided_slice
// Kind: wrong-value
// Root: vector.extract_strided_slice
// Ops: vector.insert_strided_slice vector.insert_strided_slice vector.extract_strided_slice
// Options: --patterns canonicalization
func.func @f(%a: vector<3xi32>, %b: vector<1xi32>, %dest: vector<4xi32>) -> vector<2xi32> {
  %first = vector.insert_strided_slice %a, %dest {offsets = [0], strides = [1]} : vector<3xi32> into vector<4xi32>
  %second = vector.insert_strided_slice %b, %first {offsets = [1], strides = [1]} : vector<1xi32> into vector<4xi32>
  %r = vector.extract_strided_slice %second {offsets = [0], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
