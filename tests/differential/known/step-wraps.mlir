// This loop has one iteration. The lowering adds the step before it compares, which wraps around.
func.func @f() -> index {
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %step = arith.constant 9223372036854775807 : index
  %count = scf.for %i = %one to %four step %step iter_args(%n = %one) -> index {
    %next = arith.addi %n, %one : index
    scf.yield %next : index
  }
  return %count : index
}
