// Keeps a snapshot of each function during a run, and makes a Step out of each finished change.
// core/listener.h decides where a change begins and ends.
#pragma once

#include "core/convergence.h"
#include "core/tracking.h"

typedef struct {
  char *name;
  MlirOperation live;    // null once it is gone
  MlirOperation symbols; // the module as it was before a pass, or null if the live one will do
  Snapshot *snapshot;    // null if nobody observes
  uint64_t fingerprint;  // when it was last looked at
  Convergence convergence;
  unsigned steps, covered; // how many there have been, and how many of them the snapshot holds
  size_t copied_ops;
  unsigned stride; // of a long run: how many steps share the next pair
  bool stopped;    // by a fault or by the observer
  bool opaque;     // the running pass has left it invalid for now, so its patterns are not shown
  bool broke_contract;
} Watched;

typedef enum {
  CLAIM_NONE,    // no listener heard what happened
  CLAIM_HEARD,   // the listener heard, so handles were tracked
  CLAIM_SUCCESS, // and a pattern said that it had rewritten
  CLAIM_FAILURE, // and a pattern or folder said that it had not
} Claim;

typedef struct {
  StepKind kind;
  const char *name, *root;
  Claim claim;
  MlirOperation dying; // see snapshot_take
  bool reaches_out;    // it also changed blocks, or something outside the function
  bool may_be_partial; // if the function is invalid, the change is just not over yet
} Change;

typedef struct {
  Session *session;
  const DriverOptions *options;
  Tracker *tracker;
  MlirOperation scope;
  GPtrArray *functions; // of Watched
  GHashTable *by_op;
  char *divergence; // of the latest function that did not converge, until someone takes it
} Recorder;

void recorder_begin(Recorder *recorder, MlirOperation scope, const DriverOptions *options);
void recorder_end(Recorder *recorder);

// The function that an op is nested in, or null.
Watched *recorder_find(const Recorder *recorder, MlirOperation op);

// The snapshot if it shows the function as it was just before the change in progress, or null.
static inline Snapshot *watched_current(const Watched *function) {
  return function && !function->stopped && function->covered == function->steps ? function->snapshot
                                                                                : NULL;
}

// Returns false if the change may be partial and was, in which case nothing is recorded.
bool recorder_record(Recorder *recorder, Watched *function, const Change *change);

// Records the change only if the function differs from when it was last looked at. Returns whether
// it does.
bool recorder_look(Recorder *recorder, Watched *function, const Change *change);

// Looks at every function, after a change that may have replaced, added or removed some.
void recorder_look_at_all(Recorder *recorder, const Change *change);

// After a run that the listener followed: covers the steps that still lack a pair, and accepts
// what the greedy driver does in silence, which is to move constants.
void recorder_settle(Recorder *recorder, Watched *function);

// Keeps a copy of the scope, in which the functions' next `before` looks up its symbols. Release
// it when the pass or transform op is over.
BridgeCopy *recorder_hold_symbols(Recorder *recorder);
void recorder_release_symbols(Recorder *recorder, BridgeCopy *copy);
