// Even this function does not give back its argument. LLVM's x86-64 code misplaces the lanes when it
// passes some vectors of an odd width, such as 6, 10 or 12 lanes of i12; plain LLVM IR shows the same.
func.func @f(%v: vector<12xi10>) -> vector<12xi10> {
  return %v : vector<12xi10>
}
