// Runs transform scripts in MLIR's interpreter, with the driver watching each op.
#pragma once

#include "core/driver.h"

// How `transform.apply_patterns.assay "NAMES"` reaches pattern sets, which core/ knows nothing of.
typedef struct {
  // Called for each such op before the script starts. Returns the stages to run after the
  // patterns, as an array of Stage that stays the callee's, or null with an error.
  const GArray *(*resolve)(const char *names, void *data, GError **error);
  void (*populate)(const char *names, MlirRewritePatternSet patterns, void *data);
  void *data;
} SetResolver;

// `script` is a module, and may be the payload. This runs its named sequence `entry_point`. If that
// is null, it runs `__transform_main`, or failing that each top-level `transform.sequence` in turn.
bool script_run(Driver *driver, MlirOperation script, const char *entry_point,
                MlirOperation payload, const SetResolver *resolver, const DriverOptions *options,
                GError **error);
