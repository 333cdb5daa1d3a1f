// MLIR: 22.1.8
// Cause: Two lanes are packed into one byte, so poison in one spreads to the other.
// Argument: Poison is per element.
// Pattern: RewriteAlignedSubByteIntTrunc
// Kind: new-poison
// Root: arith.trunci
// Ops: arith.trunci
// Readings: poison-input
// Options: --patterns vector.rewrite_narrow_types
func.func @f(%v: vector<2xi16>) -> vector<2xi4> {
  %r = arith.trunci %v : vector<2xi16> to vector<2xi4>
  return %r : vector<2xi4>
}
