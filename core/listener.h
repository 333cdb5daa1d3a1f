// The inside of the driver, shared by its listener, its stages and scripts.
#pragma once

#include "core/bridge/transform.h"
#include "core/recorder.h"

// A pass or transform op that is running.
typedef struct Frame {
  struct Frame *outer;
  Change change;         // what its own changes are called
  bool is_heard;         // its rewriter has our listener
  bool shows_patterns;   // if it is not heard: its patterns may be looked at one by one
  bool only_shares;      // a replacement outside a pattern is cse, and not a fold
  bool may_share;        // likewise, if it is between rounds of the greedy driver
  unsigned inner_passes; // how many passes it is running itself
  unsigned sweeps;       // how many such rounds are in progress
} Frame;

// A change that has begun, and that the listener has not yet seen the end of.
typedef struct {
  Watched *function;
  Change change; // has no name while nothing is open
  MlirOperation root;
  unsigned depth; // of patterns, which can run others; 0 outside one
  bool announced; // anything at all
  bool escaped;   // something outside the function
} Open;

struct Driver {
  Recorder recorder;
  BridgeListener *listener;
  PatternNamer namer;
  void *namer_data;
  GHashTable *pattern_names, *fold_names; // caches
  Frame *frame;
  Open open;
  MlirOperation last_root; // of an attempt, if nothing has changed since
  size_t audited_ops;      // after failed matches
  GPtrArray *created;      // op names, in this attempt
  size_t erased_count;     // likewise
  GString *reason;
  // Told of each replacement before the script's own handles move; may be null.
  void (*replaced)(MlirOperation op, const MlirValue *values, size_t count, void *data);
  void *replaced_data;
};

extern const BridgeEvents listener_events;

// Ends the change that is open, if any, when the IR is known to be whole.
void listener_flush(Driver *driver);

// Makes all that is announced between the two one step.
void listener_begin_group(Driver *driver, StepKind kind, const char *name, MlirOperation root);
void listener_end_group(Driver *driver);

void driver_begin(Driver *driver, MlirOperation scope, const DriverOptions *options);
void driver_end(Driver *driver);
void driver_handle_action(const BridgeAction *action, void *data);
void driver_report(Driver *driver, AttemptState state, const Change *change,
                   const Watched *function, MlirOperation op);
const char *driver_name_pattern(Driver *driver, BridgePattern pattern);

// Settles every function after a run that was heard, or only the one that is given.
void driver_settle(Driver *driver, Watched *only);

// Runs a stage of cse or licm in the present frame.
void driver_run_cse(Driver *driver, MlirOperation target);
void driver_run_licm(Driver *driver, MlirOperation target);

// The complaint if the options refuse the target, or null.
char *driver_refuse_target(const Driver *driver, MlirOperation target);
