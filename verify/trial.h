// Trying a pair on one input.
#pragma once

#include "verify/pair.h"
#include "verify/world.h"

typedef enum {
  TRIAL_AGREES,
  TRIAL_UNDEFINED,    // the old side is, or the input is out of scope
  TRIAL_INCONCLUSIVE, // a limit, or a difference that a free choice of the old side may explain
  TRIAL_DIFFERS,
} TrialEnd;

// One element of a value, or `is_poison`.
typedef struct {
  Bits bits;
  bool is_poison;
} Sample;

typedef struct {
  TrialEnd end;
  bool is_strained;    // the old side was defined, but made poison of something out of bounds
  bool is_cut_short;   // a symbolic pair's loops were not unrolled far enough for this input
  bool is_unexplained; // the sides differ, but that may be down to an op without semantics
  unsigned looseness;
  const Hazard *hazard; // of the old side if undefined; of the new side for new-ub

  // Where it differs.
  FaultKind kind;
  const Observation *observation;
  bool has_element;
  unsigned rank;
  Wide position[MOST_RANK]; // or the address
  Sample before, after;
} Trial;

// Evaluates a pair's terms, be they symbolic or concrete, on a world. With `only`, no observation
// of another place or number is compared.
Trial trial_evaluate(const Pair *pair, World *world, const Observation *only);

// What a replay needs. It runs the pair anew with concrete inputs, which is the last word.
typedef struct {
  Terms *terms;
  RunOptions options;
  const Comparison *comparison;
  unsigned index_width;
  int64_t fuel;
  int64_t work; // that the latest replay took
  Pair pair;    // of the latest replay
  char failure[200];
} Replayer;

Trial trial_replay(Replayer *replayer, World *world, Readings flipped, const Observation *only);

// Resets the terms for a concrete run in this world.
void terms_enter_world(Terms *terms, World *world, unsigned index_width, int64_t fuel);
