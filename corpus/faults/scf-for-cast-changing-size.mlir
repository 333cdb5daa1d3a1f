// MLIR: 22.1.8
// Cause: A loop-carried tensor gets the static size of its first value, although the body may yield
//   another size.
// Argument: The yielded tensor is now cast to a size that it need not have.
// Pattern: ForOpTensorCastFolder
// Kind: new-poison
// Root: scf.for
// Ops: tensor.cast scf.for
// Options: --patterns canonicalization
func.func @f(%first: tensor<1xi32>, %next: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %cast = tensor.cast %first : tensor<1xi32> to tensor<?xi32>
  %r = scf.for %i = %zero to %n step %one iter_args(%carried = %cast) -> tensor<?xi32> {
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
