// Recording faults. A finding is one pattern, kind and root op, and its identifier is a hash of
// those, so it is the same in every database. It keeps a few counterexamples, its variants.
#pragma once

#include <stdint.h>

#include "results/database.h"
#include "verify/outcome.h"

enum { FINDING_MAXIMUM_VARIANTS = 8 };

typedef struct {
  char text[13];
} FindingId;

// What MLIR's own lowering and runner made of a witness.
typedef enum {
  RUNNER_CONFIRMED,
  RUNNER_NOT_CONFIRMED,
  RUNNER_NOT_RUNNABLE,
} RunnerResult;

// One case that shows a fault. It owns its fields.
typedef struct {
  char *pattern;
  FaultKind kind;
  char *root_op;        // null or empty if there is none
  char *program;        // the whole module, which with the recipe replays the fault
  json_t *recipe;       // how it is rewritten
  char *before, *after; // the function around the faulty step; either may be null, as after a crash
  char *message;
  json_t *witness; // may be null
  Readings depends_on;

  // The rest is filled in by reduction.
  char *form;        // the ops of the reduced program, which tell variants apart; else null
  unsigned op_count; // besides constants and terminators
  bool tried_on_runner;
  RunnerResult runner;
  char *runner_message;
} Counterexample;

void counterexample_clear(Counterexample *example);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Counterexample, counterexample_clear)

// For passing between processes. The keys are the columns of the table `variant`.
json_t *counterexample_to_json(const Counterexample *example);
Counterexample counterexample_from_json(const json_t *object);

FindingId finding_id(const char *pattern, FaultKind kind, const char *root_op);

typedef enum {
  NOVELTY_KNOWN,
  NOVELTY_REOPENED, // it had been marked fixed
  NOVELTY_NEW,
} Novelty;

// Records a counterexample and `hits` more hits of its finding in this campaign. A variant is kept
// if it is the smallest of its form and among the best few; a reduced one replaces one that is not.
// `novelty` may be null.
bool finding_record(Database *database, const char *campaign, const Counterexample *example,
                    uint64_t hits, Novelty *novelty, GError **error);

// Offers a recorded finding another variant, and counts no hit. `campaign` is where it came from.
bool finding_add_variant(Database *database, const char *campaign, const Counterexample *example,
                         GError **error);

// Adds hits to a finding that has been recorded, in this campaign or an earlier one.
bool finding_add_hits(Database *database, const char *campaign, FindingId id, uint64_t hits,
                      GError **error);

// Drops the variants of a finding that are no longer among its best.
bool finding_prune_variants(Database *database, const char *id, GError **error);
