// Pattern: BroadcastOpLowering
// Kind: new-poison
// Options: --patterns vector.lower_broadcast
// Cause: A scalable leading dimension is unrolled to its least size, so the later rows stay poison.
// Confirmed: `[2]` stands for `2 * vscale` rows.
func.func @f(%row: vector<2xi32>) -> vector<[2]x2xi32> {
  %r = vector.broadcast %row : vector<2xi32> to vector<[2]x2xi32>
  return %r : vector<[2]x2xi32>
}
