// A fuzzing campaign, from its first shift to its summary.
#pragma once

#include "fuzz/supervisor.h"

typedef struct {
  double seconds;      // 0 for no limit
  uint64_t runs;       // cases; 0 for no limit. With a limit, one job repeats exactly
  double solver_share; // of the time
  const char *corpus;  // the folder where it persists; null to keep it in memory
} FuzzingOptions;

// Returns the summary. After a failure of the database, the corpus or the system it ends early and
// sets `error`; if it could not begin, the result is null.
json_t *fuzzing_run(const Plan *plan, const SupervisorOptions *common,
                    const FuzzingOptions *options, GError **error);
