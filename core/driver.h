// Runs MLIR's own rewriters, which are the greedy driver and passes, and turns what they do into a
// stream of steps. One driver serves any number of runs, one at a time. core/script.h adds scripts.
#pragma once

#include <mlir-c/Pass.h>
#include <mlir-c/Rewrite.h>

#include "core/session.h"
#include "core/step.h"

typedef enum { TRACKING_UPSTREAM, TRACKING_CONSERVATIVE } TrackingPolicy;

// A user's rule for where the handle of `op` goes when `values` replace its results. It is asked
// before the policy, which decides if it returns null.
typedef struct {
  const char *name;
  MlirOperation (*find)(MlirOperation op, const MlirValue *values, size_t count, void *data);
  void *data;
} ReplacementLookup;

typedef struct {
  Observer observer; // without a `step` callback, nothing is copied
  TrackingPolicy tracking;
  const ReplacementLookup *lookup; // may be null
  bool skips_tidying;              // make no copies for dead code and constant merging
  // Search the whole function for a silent change after every failed match, and follow a long run
  // to its end. Without this, steps get no copies once a run has grown long.
  bool thorough;
  bool require_isolated; // refuse a target that is not isolated from above
  unsigned first_step;   // a function's earlier steps share one pair of copies
} DriverOptions;

typedef enum { STAGE_GREEDY, STAGE_ONCE, STAGE_CSE, STAGE_LICM, STAGE_PIPELINE } StageKind;

// One thing to apply to the ops nested in a target. STAGE_ONCE applies one pattern to the first op
// that one matches, with no folding or tidying.
typedef struct {
  StageKind kind;
  MlirFrozenRewritePatternSet patterns;
  bool top_down;            // visit ops from the first, and not from the last
  MlirPassManager pipeline; // needs a module as the target
} Stage;

// Gives our name to a pattern that MLIR runs by itself, from its debug name and its root op's.
typedef const char *(*PatternNamer)(const char *debug_name, const char *root, void *data);

typedef struct Driver Driver;

// With no namer, patterns go by their debug names.
Driver *driver_new(Session *session, PatternNamer namer, void *namer_data);
void driver_free(Driver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, driver_free)

// Returns false with an error if the target was refused, if a pass failed, or if the rewrite does
// not converge and no observer hears of that as a step. An observer that returns false stops the
// patterns in that function, which is no error, but leaves the function fit only to destroy.
bool driver_apply(Driver *driver, MlirOperation target, const Stage *stages, size_t count,
                  const DriverOptions *options, GError **error);
