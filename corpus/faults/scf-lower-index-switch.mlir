// MLIR: 22.1.8
// Cause: The value that `scf.index_switch` tests is truncated to 32 bits.
// Argument: 2^32 is not the case 0.
// Pattern: pass:convert-scf-to-cf
// Kind: wrong-value
// Root: scf.index_switch
// Ops: scf.index_switch
// Readings: index-64
// Options: --patterns convert-scf-to-cf
func.func @f(%n: index, %a: i32, %b: i32) -> i32 {
  %r = scf.index_switch %n -> i32
  case 0 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  return %r : i32
}
