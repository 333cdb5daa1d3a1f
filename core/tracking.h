// Handles: the policies for where one goes when its op is replaced, and the trail that each leaves
// during a step, from the op or value that it named to the one that it names now.
#pragma once

#include "core/driver.h"
#include "core/snapshot.h"

typedef struct {
  MlirOperation op;   // null if the handle is lost
  const char *rule;   // what chose an op other than the one that defines the replacement, or null
  const char *reason; // why it is lost; null if it is dropped quietly
} Destination;

typedef struct Tracker Tracker;

Tracker *tracker_new(MlirContext context);
void tracker_free(Tracker *tracker);

// Starts a run.
void tracker_reset(Tracker *tracker, const DriverOptions *options);

void tracker_note_created(Tracker *tracker, MlirOperation op);
void tracker_note_erased(Tracker *tracker, MlirOperation op);
void tracker_note_block_erased(Tracker *tracker, MlirBlock block);

Destination tracker_find(Tracker *tracker, MlirOperation op, const MlirValue *values, size_t count);

// Moves the handles on `op` and its results. `copy` is the op before the step, or null if it is
// new.
void tracker_note_replaced(Tracker *tracker, MlirOperation op, MlirOperation copy,
                           const MlirValue *values, size_t count);

// Counts a loss if the op, whose copy is given, was in use and has not been replaced.
void tracker_note_unreplaced(Tracker *tracker, MlirOperation copy);

// Puts the step's moves and losses into it, where they last until the next step ends.
void tracker_describe_step(Tracker *tracker, const Snapshot *after, Step *step);
void tracker_forget_step(Tracker *tracker);
