// Turns what a worker suspects into a finding. A worker may have been damaged by an earlier case,
// so nothing is recorded until a fresh process has shown the fault again.
#pragma once

#include "fuzz/board.h"
#include "patterns/catalogue.h"
#include "results/repeat.h"

// The first refuted one among RewriteResults, which may be null; or null.
const RewriteResult *suspect_refutation(const GPtrArray *results);

// `KIND in PATTERN`, for the caller to free.
char *suspect_title(FaultKind kind, const char *pattern);

// A counterexample goes onto a board and comes off it.
Entry *suspect_post(Board *board, EntryKind kind, FindingId id, const Counterexample *example);
Counterexample suspect_read(const Entry *entry);

// A wrong value may happen to be stored, passed to a call, seen only by a handle, or make a later
// op undefined or poison. Unless such echoes are traced back, one fault becomes six findings.
bool suspect_may_be_echo(const Counterexample *example);

// If the root op's own result is wrong, this makes an echo the case of that, and returns true.
bool suspect_trace_back(Session *session, Catalogue *catalogue, Counterexample *example);

// Runs the suspect's program by its recipe, and returns whether that shows a fault: the suspected
// one if it can, or else any.
bool suspect_confirm(Session *session, Catalogue *catalogue, const Counterexample *suspect,
                     unsigned hang_milliseconds, Counterexample *example);

// A pass that runs the greedy driver also folds, unseen. If folding alone does the same harm to a
// pass's reduced case, this makes it the folder's case, and returns true.
bool suspect_blame_folder(Session *session, Catalogue *catalogue, Counterexample *example);
