// Pattern: RewriteAlignedSubByteIntExt@arith.extsi
// Kind: new-poison
// Readings: poison-input
// Options: --patterns vector.rewrite_narrow_types
// Cause: Two lanes are read as one byte, so poison in one spreads to the other.
// Confirmed: Poison is per element.
func.func @f(%v: vector<2xi4>) -> vector<2xi16> {
  %r = arith.extsi %v : vector<2xi4> to vector<2xi16>
  return %r : vector<2xi16>
}
