// A visit is a random walk that starts at a member of the corpus, and stays among the programs that
// fire the member's rarest pattern. It meets ever new programs, of which most fire, and similar
// cases run faster in a row.
#pragma once

#include "fuzz/input.h"

// An input with its program written.
typedef struct {
  Input input; // 0 beyond `size`
  size_t size;
  const Program *program; // lasts until the next is written
  uint64_t hash;          // of the program and of how it is rewritten
  ChoiceLog log;
} Draft;

void draft_write(Draft *draft, const Plan *plan, const Target *target);
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);

// What a case fired.
typedef struct {
  const char *subject; // the rarest pattern in focus, interned; null if there was none
  unsigned steps;
} Firing;

enum { VISIT_SETBACK_BITS = 16 };

// Zero it before the first visit.
typedef struct {
  Draft here;
  Firing firing;                             // of `here`, but with the member's subject
  size_t length;                             // of its program
  uint8_t *last_nudge;                       // in `setbacks`; null after another kind of change
  uint8_t setbacks[1 << VISIT_SETBACK_BITS]; // how often a kind of nudge has lost the subject
} Visit;

// `member` has been written.
void visit_begin(Visit *visit, const Draft *member, Firing firing, GRand *random);

// An estimate, in no particular unit, of what the program at `here` takes to check.
double visit_cost(const Visit *visit);

// Sets `input` to a neighbour. A nudge changes the outcome of one choice; other changes are bolder.
void visit_propose(Visit *visit, Input *input, bool is_nudge, const Plan *plan,
                   const Target *target, GRand *random);

// Learns what the last neighbour fired, and may move there.
void visit_follow(Visit *visit, const Draft *neighbour, Firing firing, GRand *random);

// Only the nudge, for a caller outside libFuzzer. `input` starts as a copy of the one at `here`.
// Returns false if it found nothing to change.
bool visit_nudge(Visit *visit, Input *input, GRand *random);

// Only the learning, for a caller that hears of a neighbour later and has kept its `last_nudge`.
void visit_rate_nudge(uint8_t *setback, bool is_kept);
