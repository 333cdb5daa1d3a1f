// MLIR: 22.1.8
// Cause: Products in a map get `nsw`, so one that overflows spoils a `min` or `max` that would not
//   have chosen it.
// Argument: `muli` with `nsw` gives poison on overflow.
// Pattern: pass:lower-affine
// Kind: new-poison
// Root: affine.min
// Ops: affine.min
// Readings: affine-unbounded
// Options: --patterns lower-affine
func.func @f(%arg0: index) -> index {
  %0 = affine.min affine_map<(d0)[s0, s1, s2] -> (s0 * 2 + s1, d0, 0)>(%arg0)[%arg0, %arg0, %arg0]
  return %0 : index
}

// -----

// Pattern: pass:lower-affine
// Kind: new-poison
// Root: affine.max
// Ops: affine.max
// Readings: affine-unbounded
// Options: --patterns lower-affine
func.func @f(%arg0: index, %arg1: index) -> index {
  %0 = affine.max affine_map<(d0, d1, d2)[s0, s1, s2] -> (d0 + s0 * s1, d1 + s2, d2 * 2)>(%arg0, %arg0, %arg1)[%arg0, %arg0, %arg0]
  return %0 : index
}
