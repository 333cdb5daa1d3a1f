// Extending a NaN must give a NaN. The NaN of f8E8M0FNU has no significand, and LLVM's APFloat,
// which emulates that type, widens it to the bits of an infinity.
func.func @f() -> f32 {
  %nan = arith.constant 0xFF : f8E8M0FNU
  %wide = arith.extf %nan : f8E8M0FNU to f32
  return %wide : f32
}
