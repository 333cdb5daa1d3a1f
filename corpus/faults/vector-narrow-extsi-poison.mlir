// MLIR: 22.1.8
// Cause: Two lanes are read as one byte, so poison in one spreads to the other.
// Argument: Poison is per element.
// Pattern: RewriteAlignedSubByteIntExt@arith.extsi
// Kind: new-poison
// Root: arith.extsi
// Ops: arith.extsi
// Readings: poison-input
// Options: --patterns vector.rewrite_narrow_types
func.func @f(%v: vector<2xi4>) -> vector<2xi16> {
  %r = arith.extsi %v : vector<2xi4> to vector<2xi16>
  return %r : vector<2xi16>
}
