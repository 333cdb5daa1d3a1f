// Pattern: RewriteAlignedSubByteIntTrunc
// Kind: new-poison
// Readings: poison-input
// Options: --patterns vector.rewrite_narrow_types
// Cause: Two lanes are packed into one byte, so poison in one spreads to the other.
// Confirmed: Poison is per element.
func.func @f(%v: vector<2xi16>) -> vector<2xi4> {
  %r = arith.trunci %v : vector<2xi16> to vector<2xi4>
  return %r : vector<2xi4>
}
