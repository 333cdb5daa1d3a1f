// MLIR: 22.1.8
// Cause: The counter's value after the loop is computed as that of the last iteration, one step
//   short.
// Pattern: UpliftWhileOp
// Kind: wrong-value
// Root: scf.while
// Ops: scf.while arith.cmpi arith.addi
// Options: --patterns scf.uplift_while_to_for
func.func @f(%x: i32) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %r = scf.while (%i = %zero) : (index) -> index {
    %more = arith.cmpi slt, %i, %three : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.addi %i, %one : index
    scf.yield %next : index
  }
  return %r : index
}
