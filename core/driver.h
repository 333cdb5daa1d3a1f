// Runs MLIR's own rewriters, which are the greedy driver, passes and transform scripts, and turns
// what they do into a stream of steps. One driver serves any number of runs, one at a time.
#pragma once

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
  bool thorough;         // after every failed match, search the whole function for a silent change
  bool require_isolated; // refuse a target that is not isolated from above
  unsigned first_step;   // earlier steps get no copies
} DriverOptions;

// What to apply to the ops nested in a target.
typedef struct {
  MlirFrozenRewritePatternSet patterns; // may be null
  bool licm, cse;                       // after the patterns, in this order
  bool top_down;                        // visit ops from the first, and not from the last
  bool once; // apply one pattern to the first op that one matches, with no folding or tidying
} PatternPlan;

typedef struct Driver Driver;

Driver *driver_new(Session *session);
void driver_free(Driver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, driver_free)

// Returns false with an error if the target was refused, or if the rewrite does not converge and
// no observer hears of that as a step. Being stopped by the observer is no error, but leaves the
// target fit only to destroy.
bool driver_apply_patterns(Driver *driver, MlirOperation target, const PatternPlan *plan,
                           const DriverOptions *options, GError **error);

// Tells the driver what a control function answered. A pattern that asked, was refused every
// time and rewrites all the same has ignored a veto.
void driver_note_control(Driver *driver, bool allowed);
