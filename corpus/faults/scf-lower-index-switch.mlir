// Pattern: pass:convert-scf-to-cf
// Kind: wrong-value
// Readings: index-64
// Options: --patterns convert-scf-to-cf
// Cause: The value that `scf.index_switch` tests is truncated to 32 bits.
// Confirmed: 2^32 is not the case 0.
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
