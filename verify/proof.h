// The solver's part of the ladder: for all inputs if it can, and else within a bound.
#pragma once

#include "verify/inquiry.h"

// Starts from the inquiry's symbolic pair. Returns `proved`, `bounded` or `vacuous`, or `unchanged`
// if it reached none of these; a counterexample is left in the inquiry. `fuel` is for one pair.
Outcome proof_search(Inquiry *inquiry, int64_t fuel);
