// MLIR: 22.1.8
// Cause: A scalable leading dimension is unrolled to its least size, so the later rows stay poison.
// Argument: `[2]` stands for `2 * vscale` rows.
// Pattern: BroadcastOpLowering
// Kind: new-poison
// Root: vector.broadcast
// Ops: vector.broadcast
// Needs: vector<[^>]*\[\d
// Options: --patterns vector.lower_broadcast
func.func @f(%row: vector<2xi32>) -> vector<[2]x2xi32> {
  %r = vector.broadcast %row : vector<2xi32> to vector<[2]x2xi32>
  return %r : vector<[2]x2xi32>
}
