// A truncf with a rounding mode becomes LLVM's constrained fptrunc. For bf16 on x86-64 that calls
// __truncdfbf2 and takes the result from %ax, although the function returns it in %xmm0.
func.func @f() -> bf16 {
  %x = arith.constant 3.0 : f64
  %r = arith.truncf %x toward_zero : f64 to bf16
  return %r : bf16
}
