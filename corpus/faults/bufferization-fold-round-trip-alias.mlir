// MLIR: 22.1.8
// Cause: The buffer of a buffer's tensor folds to the first buffer, which may overlap the target of
//   a copy.
// Argument: A copy between overlapping buffers is undefined.
// Pattern: fold:bufferization.to_buffer
// Kind: new-ub
// Root: bufferization.to_buffer
// Ops: bufferization.to_tensor bufferization.to_buffer memref.copy
// Readings: aliasing, overlapping-operands
// Options: --patterns canonicalization
func.func @f(%arg0: memref<2xi45>, %arg1: memref<2xi45>) {
  %0 = bufferization.to_tensor %arg0 : memref<2xi45> to tensor<2xi45>
  %1 = bufferization.to_buffer %0 : tensor<2xi45> to memref<2xi45>
  memref.copy %1, %arg1 : memref<2xi45> to memref<2xi45>
  return
}
