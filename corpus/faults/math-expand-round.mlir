// Pattern: @math.round
// Kind: wrong-value
// Options: --patterns math.expand_ops
// Cause: Adding 0.5 before truncating rounds 0.49999997 up to 1.
// Confirmed: mlir-runner
func.func @f(%x: f32) -> f32 {
  %r = math.round %x : f32
  return %r : f32
}
