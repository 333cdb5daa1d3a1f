// MLIR: 22.1.8
// Cause: A condition with a product of symbols is taken to be always true.
// Pattern: pass:affine-simplify-structures
// Kind: wrong-value
// Root: affine.if
// Ops: affine.if
// Options: --patterns affine-simplify-structures
func.func @f(%n: index, %a: i32, %b: i32) -> i32 {
  %r = affine.if affine_set<()[s0, s1] : (s0 * s1 - 1 >= 0)>()[%n, %n] -> i32 {
    affine.yield %a : i32
  } else {
    affine.yield %b : i32
  }
  return %r : i32
}

// -----

// Pattern: pass:affine-simplify-structures
// Kind: wrong-memory
// Root: affine.if
// Ops: affine.if affine.store
// Needs: s\d \* s\d
// Options: --patterns affine-simplify-structures
func.func @f(%arg0: index, %arg1: memref<1xi1, strided<[1]>>, %arg2: i1) {
  affine.if affine_set<(d0)[s0, s1] : (s0 * s1 - 1 == 0, d0 >= 0)>(%arg0)[%arg0, %arg0] {
  } else {
    affine.store %arg2, %arg1[-%arg0] : memref<1xi1, strided<[1]>>
  }
  return
}
