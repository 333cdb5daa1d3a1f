// MLIR: 22.1.8
// Cause: The copy into a larger buffer is built even where the static sizes shrink.
// Argument: MLIR's verifier.
// Pattern: ExpandReallocOpPattern
// Kind: invalid-ir
// Root: memref.realloc
// Ops: memref.realloc
// Needs: slice along dimension \d+ runs out-of-bounds
// Options: --patterns memref.expand_realloc
func.func @f(%arg0: memref<2xf16>) {
  %0 = memref.realloc %arg0 : memref<2xf16> to memref<1xf16>
  return
}
