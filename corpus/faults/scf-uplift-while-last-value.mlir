// Pattern: UpliftWhileOp
// Kind: wrong-value
// Options: --patterns scf.uplift_while_to_for
// Cause: The counter's value after the loop is computed as that of the last iteration, one step
//   short.
// Confirmed: mlir-runner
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
