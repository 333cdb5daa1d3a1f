// One pattern on its way to a verdict, and that verdict in words.
#pragma once

#include "fuzz/proof/survey.h"

typedef enum {
  CLAIM_SYMBOLIC,    // the instances of a rule are being proved
  CLAIM_SCOUTING,    // anchors are being looked for
  CLAIM_ENUMERATING, //
  CLAIM_PROVED,      // by its instances
  CLAIM_CLOSED,      // refuted, or as far as it can go
} ClaimState;

typedef struct Claim Claim;

// One survey of a claim. A claim has several so that one pattern can use many cores.
typedef struct {
  Claim *claim;
  Survey survey;
  GHashTable *seen;
  int64_t time, fuzzing_time;
  bool is_busy;
} Lane;

struct Claim {
  const char *pattern;
  const Target *target; // null if the generator cannot write its root op
  ClaimState state;
  Rule *rule;
  char *obstacle;          // why a rule was not proved by its instances
  GArray *anchors;         // of Input
  GPtrArray *anchor_texts; // their programs
  Lane *lanes;
  unsigned lane_count;
  unsigned round;   // how often its enumeration has begun again
  Readings assumes; // of the verdict, once it is concluded
};

// `target` may be null.
Claim *claim_new(const char *pattern, const Target *target, unsigned lane_count);
void claim_free(Claim *claim);

// Forgets what was enumerated, as the scopes take in anchors that came late.
void claim_restart(Claim *claim);

// Whether it fired in a scope that was exhausted and decided throughout.
bool claim_has_scope(const Claim *claim);

Score claim_symbolic_score(const Claim *claim);

// How many stages every lane has been through.
unsigned claim_stages_done(const Claim *claim);

// An object with `pattern`, `verdict`, `scope`, `assumes` and `counts`, and as they apply
// `finding`, `kind`, `beyond`, `anchors` and `note`.
json_t *claim_conclude(Claim *claim, const Ledger *ledger, bool has_fired);
