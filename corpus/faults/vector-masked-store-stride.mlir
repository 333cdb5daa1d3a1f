// MLIR: 22.1.8
// Cause: A store with an all-true mask becomes `vector.store`, which needs a last stride of 1.
// Argument: MLIR's verifier.
// Pattern: MaskedStoreFolder
// Kind: invalid-ir
// Root: vector.maskedstore
// Ops: vector.maskedstore
// Needs: 'vector\.store' op most minor memref dim must have unit stride
// Options: --patterns canonicalization
func.func @f(%arg0: memref<1xindex, strided<[2]>>, %arg1: vector<2xindex>, %arg2: index) {
  %cst = arith.constant dense<true> : vector<2xi1>
  vector.maskedstore %arg0[%arg2], %cst, %arg1 : memref<1xindex, strided<[2]>>, vector<2xi1>, vector<2xindex>
  return
}
