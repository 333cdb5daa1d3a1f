// MLIR: 22.1.8
// Cause: An insert into a leading dimension of size `[1]` becomes a broadcast, which overwrites the
//   other rows.
// Pattern: InsertToBroadcast
// Kind: wrong-value
// Root: vector.insert
// Ops: vector.insert
// Needs: vector<[^>]*\[\d
// Options: --patterns canonicalization
func.func @f(%row: vector<2xi32>, %dest: vector<[1]x2xi32>) -> vector<[1]x2xi32> {
  %r = vector.insert %row, %dest[0] : vector<2xi32> into vector<[1]x2xi32>
  return %r : vector<[1]x2xi32>
}
