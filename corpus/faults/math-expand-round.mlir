// MLIR: 22.1.8
// Cause: Adding 0.5 before truncating rounds 0.49999997 up to 1.
// Pattern: @math.round
// Kind: wrong-value
// Root: math.round
// Ops: math.round
// Options: --patterns math.expand_ops
func.func @f(%x: f32) -> f32 {
  %r = math.round %x : f32
  return %r : f32
}
