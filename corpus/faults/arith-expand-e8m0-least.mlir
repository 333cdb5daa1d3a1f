// MLIR: 22.1.8
// Cause: The least `f8E8M0FNU` is extended by a shift of its bits, which gives 0.
// Pattern: F8E8M0ExtFOpConverter
// Kind: wrong-value
// Root: arith.extf
// Ops: arith.extf
// Options: --patterns arith.expand_f8e8m0
func.func @f(%x: f8E8M0FNU) -> f32 {
  %r = arith.extf %x : f8E8M0FNU to f32
  return %r : f32
}
