// A function as it was after the last step: a copy to judge the next step against, and a record of
// each live op, against which what the rewriter announced can be audited.
#pragma once

#include <glib.h>

#include "core/bridge/ir.h"

typedef struct {
  BridgeCopy *copy;
  MlirOperation function; // the copy
  GArray *records;
  GHashTable *places; // of each live op's record, from 1; null while there are few
  unsigned op_count;
  bool has_branches; // some region has more than one block
} Snapshot;

// `dying` is an op whose erasure has been announced but has not yet happened, or null.
Snapshot *snapshot_take(MlirOperation function, MlirOperation dying);
void snapshot_free(Snapshot *snapshot);

void snapshot_note_inserted(Snapshot *snapshot, MlirOperation op, bool moved);
void snapshot_note_modified(Snapshot *snapshot, MlirOperation op);
void snapshot_note_erased(Snapshot *snapshot, MlirOperation op);

// The copy of a live op, or null if the op is newer than the snapshot.
MlirOperation snapshot_copy_of(const Snapshot *snapshot, MlirOperation op);

// Whether one live op has changed with no announcement.
bool snapshot_op_changed_silently(const Snapshot *snapshot, MlirOperation op);

// Brings the snapshot up to date with tidying that erased `dying`, without copying again.
void snapshot_absorb(Snapshot *snapshot, MlirOperation dying);

typedef struct {
  bool changed;         // on balance, announced or not
  const char *modified; // the name of an op that was changed with no announcement, or null
  const char *created;  // likewise created
  const char *erased;   // likewise erased
} Audit;

Audit snapshot_audit(Snapshot *snapshot, MlirOperation function);

// Differs if anything in the function does, even which objects hold it.
uint64_t function_fingerprint(MlirOperation function, MlirOperation dying);
