// MLIR: 22.1.8
// Cause: Nested conditions are joined with `andi`, so the inner one is branched on even where the
//   outer is false.
// Argument: Branching on poison is undefined, and `andi` passes poison on.
// Pattern: CombineNestedIfs
// Kind: new-ub
// Root: scf.if
// Ops: scf.if scf.if memref.store
// Readings: poison-input
// Options: --patterns canonicalization
func.func @f(%outer: i1, %inner: i1, %m: memref<i32>, %x: i32) {
  scf.if %outer {
    scf.if %inner {
      memref.store %x, %m[] : memref<i32>
    }
  }
  return
}

// -----

// Pattern: CombineNestedIfs
// Kind: new-ub
// Root: scf.if
// Ops: scf.if scf.if
// Readings: poison-input
// Options: --patterns canonicalization
func.func @f(%arg0: i1, %arg1: i4, %arg2: i1) -> i4 {
  %0 = scf.if %arg2 -> (i4) {
    %1 = scf.if %arg0 -> (i4) {
      scf.yield %arg1 : i4
    } else {
      scf.yield %arg1 : i4
    }
    scf.yield %1 : i4
  } else {
    scf.yield %arg1 : i4
  }
  return %0 : i4
}
