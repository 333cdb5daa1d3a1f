// Pattern: CombineNestedIfs
// Kind: new-ub
// Readings: poison-input
// Options: --patterns canonicalization
// Cause: Nested conditions are joined with `andi`, so the inner one is branched on even where the
//   outer is false.
// Confirmed: Branching on poison is undefined, and `andi` passes poison on.
func.func @f(%outer: i1, %inner: i1, %m: memref<i32>, %x: i32) {
  scf.if %outer {
    scf.if %inner {
      memref.store %x, %m[] : memref<i32>
    }
  }
  return
}
