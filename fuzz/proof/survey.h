// Goes through every program of a scope, runs one pattern on each, and proves each rewrite. A
// survey lives on the board, so the next child takes it up where the last one stopped or died.
#pragma once

#include "fuzz/examiner.h"
#include "fuzz/input.h"
#include "verify/prove_rule.h"

// What a stage has exhausted, with those before it: a rung of the generator's scopes, and every
// program within `radius` changed choices of an anchor. Each stage raises one of the two.
typedef struct {
  unsigned rung, radius;
} Reach;

enum { STAGE_COUNT = 11 };
Reach stage_reach(unsigned stage);

typedef struct {
  uint64_t enumerated, fired, proved, bounded, vacuous; // what else fired is undecided
  Readings assumes;
  uint32_t skipped_floats; // of a rule: the rare types whose instances are left out
} Score;

static inline uint64_t score_undecided(const Score *score) {
  return score->fired - score->proved - score->bounded - score->vacuous;
}

// Whether the pattern fired on every program, and is right on each without a bound.
static inline bool score_is_perfect(const Score *score) {
  return score->proved + score->vacuous == score->enumerated;
}

typedef struct {
  unsigned part, parts; // it takes this share of the programs
  uint64_t instance;    // of a rule: the next
  Score symbolic;
  unsigned stage, origin; // an origin is a root op or an anchor
  bool is_walking;
  ChoiceWalk walk;
  Score stages[STAGE_COUNT];
  char remark[240]; // why the first program that stayed undecided did
} Survey;

typedef struct {
  const Plan *plan;
  const Target *target;
  ExaminerOptions examiner;
  const Rule *rule;      // to go through its instances; null for the stages
  const GArray *anchors; // of Input
  GHashTable *seen;      // the digests of the programs that the survey has met
  int64_t microseconds;  // after which to pause
  unsigned solver_milliseconds;
  unsigned stages; // after which to stop
} SurveyOptions;

// Posts an ENTRY_SURVEY and an ENTRY_SEEN. It pauses early at a refutation, and for a rule at the
// first instance that is not proved.
void survey_continue(const SurveyOptions *options, const Survey *survey, Board *board,
                     Channel *channel);
