// The LLVM IR for this is right, but the code for x86-64 is not: a vector of wide, odd integers that
// is too large for registers comes back from a call with other lanes.
func.func @f() -> vector<12xi74> {
  %v = arith.constant dense<[-3, -9444732965739290427392, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]> : vector<12xi74>
  return %v : vector<12xi74>
}
