// MLIR: 22.1.8
// Cause: The operands are taken for tensors, although they may be memrefs.
// Argument: MLIR's verifier.
// Pattern: LinalgSplitReduction
// Kind: invalid-ir
// Root: linalg.generic
// Ops: linalg.generic arith.addi
// Needs: 'tensor\.expand_shape' op operand
// Options: --patterns 'linalg.split_reduction{inner_parallel=true}'
func.func @f(%arg0: memref<1x4xindex>, %arg1: memref<1xi8>, %arg2: i8) {
  linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d1)>], iterator_types = ["reduction", "parallel"]} ins(%arg0 : memref<1x4xindex>) outs(%arg1 : memref<1xi8>) {
  ^bb0(%in: index, %out: i8):
    %0 = arith.addi %out, %arg2 : i8
    linalg.yield %0 : i8
  }
  return
}

// -----

// Pattern: LinalgSplitReduction
// Kind: invalid-ir
// Root: linalg.dot
// Ops: linalg.dot
// Needs: 'tensor\.expand_shape' op operand
// Options: --patterns 'linalg.split_reduction{inner_parallel=true}'
func.func @f(%arg0: memref<f32>, %arg1: memref<4xi16, strided<[1]>>, %arg2: memref<4xi16, strided<[1], offset: ?>>) {
  linalg.dot ins(%arg1, %arg2 : memref<4xi16, strided<[1]>>, memref<4xi16, strided<[1], offset: ?>>) outs(%arg0 : memref<f32>)
  return
}
