// MLIR: 22.1.8
// Cause: Range analysis reads a loop's optional bounds, which an `affine.for` has only if they are
//   constants.
// Argument: `mlir-opt` crashes too.
// Pattern: pass:arith-unsigned-when-equivalent
// Kind: crash
// Root: builtin.module
// Ops: affine.for
// Needs: affine\.for
// Options: --patterns arith-unsigned-when-equivalent
func.func @f(%arg0: index) {
  affine.for %arg1 = 0 to min affine_map<()[s0] -> (0, s0)>()[%arg0] {
  }
  return
}

// -----

// Pattern: pass:arith-int-range-narrowing
// Kind: crash
// Root: builtin.module
// Ops: affine.for
// Needs: affine\.for
// Options: --patterns arith-int-range-narrowing
func.func @f() {
  affine.for %arg0 = max affine_map<() -> (0, 0)>() to 0 {
  }
  return
}

// -----

// Pattern: pass:int-range-optimizations
// Kind: crash
// Root: builtin.module
// Ops: affine.for
// Needs: affine\.for
// Options: --patterns int-range-optimizations
func.func @f(%arg0: index) {
  affine.for %arg1 = max affine_map<(d0) -> (0, d0)>(%arg0) to 0 {
  }
  return
}
