// MLIR: 22.1.8
// Cause: Collapsing a memref with a layout fails, and the result is used anyway.
// Argument: `mlir-opt` crashes too.
// Pattern: RankReduceMatmul@linalg.batch_matmul#1
// Kind: crash
// Root: linalg.batch_matmul
// Ops: linalg.batch_matmul
// Needs: strided<
// Options: --patterns 'linalg.rank_reduce_contractions/RankReduceMatmul@linalg.batch_matmul#1' --once
func.func @f(%arg0: memref<1x1x1xi64>, %arg1: memref<1x1x1xi64, strided<[1, 1, 1]>>) {
  linalg.batch_matmul ins(%arg0, %arg0 : memref<1x1x1xi64>, memref<1x1x1xi64>) outs(%arg1 : memref<1x1x1xi64, strided<[1, 1, 1]>>)
  return
}

// -----

// Pattern: RankReduceMatmul@linalg.matmul#2
// Kind: crash
// Root: linalg.matmul
// Ops: linalg.matmul
// Needs: strided<
// Options: --patterns linalg.rank_reduce_contractions
func.func @f(%arg0: memref<?x1xi8>, %arg1: memref<1x1xi8, strided<[?, 1], offset: ?>>) {
  linalg.matmul ins(%arg0, %arg1 : memref<?x1xi8>, memref<1x1xi8, strided<[?, 1], offset: ?>>) outs(%arg0 : memref<?x1xi8>)
  return
}

// -----

// Pattern: RankReduceToUnBatched@linalg.batch_matvec
// Kind: crash
// Root: linalg.batch_matvec
// Ops: linalg.batch_matvec
// Needs: strided<
// Options: --patterns linalg.rank_reduce_contractions
func.func @f(%arg0: memref<1x1x1xi16>, %arg1: memref<1x1xi16, strided<[1, 1]>>, %arg2: memref<1x1xi2>) {
  linalg.batch_matvec ins(%arg0, %arg1 : memref<1x1x1xi16>, memref<1x1xi16, strided<[1, 1]>>) outs(%arg2 : memref<1x1xi2>)
  return
}

// -----

// Pattern: RankReduceToUnBatched@linalg.batch_vecmat
// Kind: crash
// Root: linalg.batch_vecmat
// Ops: linalg.batch_vecmat
// Needs: strided<
// Options: --patterns 'linalg.rank_reduce_contractions/RankReduceToUnBatched@linalg.batch_vecmat' --once
func.func @f(%arg0: memref<1x1xf16>, %arg1: memref<1x1x1xf16, strided<[1, 1, 1]>>) {
  linalg.batch_vecmat ins(%arg0, %arg1 : memref<1x1xf16>, memref<1x1x1xf16, strided<[1, 1, 1]>>) outs(%arg0 : memref<1x1xf16>)
  return
}

// -----

// Pattern: RankReduceMatmul@linalg.matvec
// Kind: crash
// Root: linalg.matvec
// Ops: linalg.matvec
// Needs: strided<
// Options: --patterns linalg.rank_reduce_contractions
func.func @f(%arg0: memref<1xf6E2M3FN>, %arg1: memref<1x1xf6E2M3FN, strided<[1, 1]>>, %arg2: memref<1xf6E2M3FN, strided<[1]>>) {
  linalg.matvec ins(%arg1, %arg2 : memref<1x1xf6E2M3FN, strided<[1, 1]>>, memref<1xf6E2M3FN, strided<[1]>>) outs(%arg0 : memref<1xf6E2M3FN>)
  return
}

// -----

// Pattern: RankReduceMatmul@linalg.vecmat
// Kind: crash
// Root: linalg.vecmat
// Ops: linalg.vecmat
// Needs: strided<
// Options: --patterns linalg.rank_reduce_contractions
func.func @f(%arg0: memref<?xi8>, %arg1: memref<?x1xi8, strided<[1, 1]>>, %arg2: memref<1xi8>) {
  linalg.vecmat ins(%arg0, %arg1 : memref<?xi8>, memref<?x1xi8, strided<[1, 1]>>) outs(%arg2 : memref<1xi8>)
  return
}

// -----

// Pattern: RankReduceToUnBatched@linalg.batch_matmul
// Kind: crash
// Root: linalg.batch_matmul
// Ops: linalg.batch_matmul
// Needs: strided<
// Options: --patterns 'linalg.rank_reduce_contractions/RankReduceToUnBatched@linalg.batch_matmul' --once
func.func @f(%arg0: memref<1x1x1xi8>, %arg1: memref<1x1x1xi8, strided<[1, 1, 1]>>) {
  linalg.batch_matmul ins(%arg0, %arg0 : memref<1x1x1xi8>, memref<1x1x1xi8>) outs(%arg1 : memref<1x1x1xi8, strided<[1, 1, 1]>>)
  return
}
