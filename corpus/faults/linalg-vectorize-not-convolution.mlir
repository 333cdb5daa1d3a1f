// MLIR: 22.1.8
// Cause: Any linalg op is taken for a convolution, and its two inputs are read.
// Argument: `check` alone.
// Pattern: VectorizeConvolution
// Kind: crash
// Root: linalg.reduce
// Ops: linalg.reduce
// Options: --patterns linalg.vectorize_convolution
func.func @f(%arg0: tensor<f16>, %arg1: f16) -> tensor<f16> {
  %reduced = linalg.reduce ins(%arg0 : tensor<f16>) outs(%arg0 : tensor<f16>) dimensions = [] 
    (%in: f16, %init: f16) {
      linalg.yield %arg1 : f16
    }
  return %reduced : tensor<f16>
}

// -----

// Pattern: VectorizeConvolution
// Kind: crash
// Root: linalg.generic
// Ops: linalg.generic
// Options: --patterns linalg.vectorize_convolution
func.func @f(%arg0: i123, %arg1: tensor<i123>) -> tensor<i123> {
  %0 = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%arg1 : tensor<i123>) {
  ^bb0(%out: i123):
    linalg.yield %arg0 : i123
  } -> tensor<i123>
  return %0 : tensor<i123>
}

// -----

// Pattern: VectorizeConvolution
// Kind: crash
// Root: linalg.fill
// Ops: linalg.fill
// Options: --patterns linalg.vectorize_convolution
func.func @f(%arg0: memref<i32>, %arg1: i32) {
  linalg.fill ins(%arg1 : i32) outs(%arg0 : memref<i32>)
  return
}

// -----

// Pattern: VectorizeConvolution
// Kind: crash
// Root: linalg.elementwise
// Ops: linalg.elementwise
// Options: --patterns linalg.vectorize_convolution/VectorizeConvolution --once
func.func @f(%arg0: tensor<i8>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<max_signed> ins(%arg0, %arg0 : tensor<i8>, tensor<i8>) outs(%arg0 : tensor<i8>) -> tensor<i8>
  return
}
