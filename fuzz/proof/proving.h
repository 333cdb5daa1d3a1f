// A run of `prove`: each pattern of a plan gets an equal share of the time.
#pragma once

#include "fuzz/supervisor.h"

typedef struct {
  double seconds;               // 0 chooses by the number of patterns
  unsigned stages;              // stop after so many; 0 for no limit
  unsigned solver_milliseconds; // for each program
  const char *dump_directory;   // may be null
} ProvingOptions;

// The plan takes its patterns singly. Returns a summary whose `proofs` has an object for each
// pattern. Errors are as for fuzzing_run.
json_t *proving_run(const Plan *plan, const SupervisorOptions *common,
                    const ProvingOptions *options, GError **error);
