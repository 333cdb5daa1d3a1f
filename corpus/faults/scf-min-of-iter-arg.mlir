// MLIR: 22.1.8
// Cause: A loop-carried value is taken for the loop's counter, and given its bounds.
// Pattern: AffineOpSCFCanonicalizationPattern@affine.min
// Kind: wrong-value
// Root: affine.min
// Ops: scf.for affine.min
// Options: --patterns scf.for_loop_canonicalization
func.func @f(%start: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.for %i = %zero to %one step %one iter_args(%carried = %start) -> index {
    %least = affine.min affine_map<(d0) -> (d0, 5)>(%carried)
    scf.yield %least : index
  }
  return %r : index
}
