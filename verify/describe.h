// Concrete values as the JSON of witnesses: see verify/outcome.h.
#pragma once

#include "verify/trial.h"

// Each returns an array of values. A failure leaves out what could not be described.
json_t *describe_arguments(const Run *run);
json_t *describe_outputs(Run *run); // the results, then the memory of arguments and globals

json_t *describe_value(Run *run, const char *name, MlirType type, const Value *value);
json_t *describe_hazard(const Hazard *hazard);

// A sentence on what differs, for the caller to free. Adds "difference" or "undefined" to a
// witness.
char *describe_difference(const Pair *pair, const Trial *found, json_t *witness);
