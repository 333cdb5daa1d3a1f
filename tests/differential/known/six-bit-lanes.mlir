// Even this function does not give back its argument: the compiled code misplaces lanes of six bits.
func.func @f(%v: vector<12xf6E2M3FN>) -> vector<12xf6E2M3FN> {
  return %v : vector<12xf6E2M3FN>
}
