// The counts of a campaign beyond its totals: each pattern's, the handles that were lost, and what
// could not be checked or was our own fault.
#pragma once

#include "fuzz/board.h"
#include "fuzz/plan.h"
#include "results/campaign.h"

typedef struct Census Census;

Census *census_new(const Plan *plan);
void census_free(Census *census);

void census_absorb(Census *census, const Board *board);

// A finding shows that its pattern fired, even if it crashed before that could be counted.
void census_note_finding(Census *census, const char *pattern);

// Counts one more of a kind from ENTRY_LOSS on. `program` may be null.
void census_note(Census *census, EntryKind kind, const char *message, const char *program);

uint64_t census_firings(const Census *census, const char *pattern);

// For the kinds of entry from ENTRY_LOSS on.
uint64_t census_count(const Census *census, EntryKind kind, const char *key);

// The commonest key of such a kind, or null.
const char *census_commonest(const Census *census, EntryKind kind);

// Both are of the patterns that the plan names, reachable or not.
unsigned census_patterns_fired(const Census *census);
unsigned census_patterns_total(const Census *census);

// Writes the patterns whose counts have changed.
bool census_record(Census *census, Database *database, const char *campaign, GError **error);

// Adds `never_fired`, `out_of_reach`, `lost_handles`, `other_faults`, `unsupported`, `rejected`,
// `invalid_programs` and `own_faults` to an object.
void census_describe(const Census *census, json_t *summary);
