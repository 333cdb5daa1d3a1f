// The findings of a campaign: which are known, which suspects wait to be confirmed and reduced, and
// the hits that the database has yet to hear of. A worker reads the copy that its fork gave it.
#pragma once

#include "fuzz/census.h"
#include "fuzz/pool.h"
#include "results/finding.h"

typedef struct {
  const Plan *plan;
  Census *census;
  Database *database; // null for a ledger that knows nothing and is only asked for claims
  const char *campaign;
  IsolateLimits limits;                                                         // of a case
  void (*announce)(const Counterexample *example, Novelty novelty, void *data); // once recorded
  void *data;
} LedgerOptions;

typedef struct Ledger Ledger;

Ledger *ledger_new(const LedgerOptions *options, GError **error);
void ledger_free(Ledger *ledger);

// Whether a case that hit this finding is worth a witness: it is the first, or needs fewer readings
// than those before, or its signature says that the pattern took another branch. True only once.
bool ledger_claim(Ledger *ledger, FindingId id, Readings depends_on, uint32_t signature);

// The milliseconds after which a step is suspected of hanging: less than the limit, which a suspect
// must still exceed to become a new finding, and far less once a hang is on record.
unsigned ledger_patience(const Ledger *ledger);

// Takes in the hits and suspects of a worker, and the case that it died in, if it did.
void ledger_absorb(Ledger *ledger, const Board *board, const Isolated *end);

// What waits for a task, the most urgent first.
typedef enum {
  TRIAGE_CONFIRM, // a suspect that may be a finding not yet recorded
  TRIAGE_NAME,    // likewise, but only its reduction will tell the op or the kind of fault
  TRIAGE_REDUCE,  // a case of a finding that has no reduced one
  TRIAGE_VARY,    // a suspect that may be another variant of a finding
  TRIAGE_KINDS,
} TriageKind;

// Starts the most urgent task, down to `lowest`. Returns false if none waits.
bool ledger_start_triage(Ledger *ledger, Pool *pool, TriageKind lowest);

// There is no more time to reduce, so suspects are to be recorded under the names that they have.
void ledger_hurry(Ledger *ledger);

// The wall time spent in tasks of one kind, and a guess at what the waiting reductions will take.
double ledger_triage_seconds(const Ledger *ledger, TriageKind kind);
double ledger_backlog_seconds(const Ledger *ledger);

// Writes the hits. It also fails if a finding could not be written earlier.
bool ledger_record(Ledger *ledger, GError **error);
bool ledger_has_failed(const Ledger *ledger);

// Of the findings that this campaign hit.
unsigned ledger_count(const Ledger *ledger, bool only_new);

// The gravest of those that blames this pattern, or null.
const char *ledger_finding_against(const Ledger *ledger, const char *pattern, FaultKind *kind);

// For each of those `id`, `kind`, `pattern`, `root_op`, `hits` in this campaign, and `new`.
json_t *ledger_to_json(const Ledger *ledger);
