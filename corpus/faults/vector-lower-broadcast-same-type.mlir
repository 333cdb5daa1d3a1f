// MLIR: 22.1.8
// Cause: A 1-D broadcast to its own type, unless it is folded first, becomes a splat of its first
//   element.
// Pattern: BroadcastOpLowering
// Kind: wrong-value
// Root: vector.broadcast
// Ops: vector.broadcast
// Options: --patterns vector.lower_broadcast/BroadcastOpLowering --once
func.func @f(%arg0: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.broadcast %arg0 : vector<2xi8> to vector<2xi8>
  return %0 : vector<2xi8>
}
