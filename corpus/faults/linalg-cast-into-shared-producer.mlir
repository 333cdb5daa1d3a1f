// MLIR: 22.1.8
// Cause: A cast of one use of a result is moved above its producer, where a failure spoils the
//   other uses too.
// Argument: The uncast result was defined for every size.
// Pattern: FoldTensorCastConsumerOp
// Kind: new-poison
// Root: tensor.cast
// Ops: linalg.fill tensor.cast
// Readings: speculatable
// Options: --patterns canonicalization
func.func @f(%x: i32, %dest: tensor<?xi32>) -> (tensor<?xi32>, tensor<1xi32>) {
  %filled = linalg.fill ins(%x : i32) outs(%dest : tensor<?xi32>) -> tensor<?xi32>
  %cast = tensor.cast %filled : tensor<?xi32> to tensor<1xi32>
  return %filled, %cast : tensor<?xi32>, tensor<1xi32>
}

// -----

// Pattern: FoldTensorCastConsumerOp
// Kind: new-poison
// Root: tensor.cast
// Ops: linalg.batch_matmul tensor.cast
// Readings: speculatable
// Options: --patterns canonicalization
func.func @f(%arg0: tensor<?x1x1xf32>, %arg1: tensor<?x?x1xf32>, %arg2: tensor<?x1x?xf32>) -> (tensor<?x1x?xf32>, tensor<1x1x1xf32>) {
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>] ins(%arg0, %arg1 : tensor<?x1x1xf32>, tensor<?x?x1xf32>) outs(%arg2 : tensor<?x1x?xf32>) -> tensor<?x1x?xf32>
  %cast = tensor.cast %0 : tensor<?x1x?xf32> to tensor<1x1x1xf32>
  return %0, %cast : tensor<?x1x?xf32>, tensor<1x1x1xf32>
}

// -----

// Pattern: FoldTensorCastConsumerOp
// Kind: new-poison
// Root: tensor.cast
// Ops: linalg.elementwise tensor.cast tensor.cast
// Readings: speculatable
// Options: --patterns canonicalization.linalg
func.func @f(%arg0: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<min_signed> ins(%arg0, %arg0 : tensor<?xi8>, tensor<?xi8>) outs(%arg0 : tensor<?xi8>) -> tensor<?xi8>
  %cast = tensor.cast %0 : tensor<?xi8> to tensor<1xi8>
  %cast_0 = tensor.cast %cast : tensor<1xi8> to tensor<?xi8>
  return %0, %cast_0 : tensor<?xi8>, tensor<?xi8>
}
