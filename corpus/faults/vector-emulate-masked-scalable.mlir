// MLIR: 22.1.8
// Cause: A scalable masked load or store is unrolled to its least size, so the later lanes are left
//   out.
// Pattern: VectorMaskedLoadOpConverter
// Kind: wrong-value
// Root: vector.maskedload
// Ops: vector.maskedload
// Needs: vector<[^>]*\[\d
// Options: --patterns vector.emulate_masked_load_store
func.func @f(%m: memref<16xi32>, %mask: vector<[1]xi1>, %other: vector<[1]xi32>) -> vector<[1]xi32> {
  %zero = arith.constant 0 : index
  %r = vector.maskedload %m[%zero], %mask, %other : memref<16xi32>, vector<[1]xi1>, vector<[1]xi32> into vector<[1]xi32>
  return %r : vector<[1]xi32>
}
