// Compares what the runner printed with what the interpreter computed.
#pragma once

#include <jansson.h>
#include <stdbool.h>

// `expected` is an array of a witness's VALUEs, and `printed` the "values" of a run. Poison agrees
// with anything, and NaN with any NaN; `is_inexact` lets floats be a few roundings apart. Returns
// null if they agree, and otherwise a sentence about the first difference, for the caller to free.
char *agreement_check(const json_t *expected, const json_t *printed, bool is_inexact);
