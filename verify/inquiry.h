// One comparison on its way down the ladder: what has been learnt, and what the stages share.
#pragma once

#include "verify/trial.h"

typedef struct Solver Solver;

typedef struct {
  const Comparison *comparison;
  RunOptions options;
  Terms *symbolic;
  Pair pair;         // the latest symbolic runs
  bool has_pair;     // both of them came to an end
  char failure[200]; // why the latest did not
  Replayer replayer;
  GArray *constants; // of the old side, as Bits
  Solver *solver;
  int64_t solver_milliseconds; // spent so far
  bool has_timed_out;

  unsigned defined_inputs, sound_inputs; // the second kind made no poison of anything out of bounds
  unsigned attempts, uncompared_handles;
  unsigned screened_inputs; // the sound ones that were within the bounds of the symbolic pair
  int64_t most_work;        // that a defined input took
  bool is_unexplained;
  char *undefined; // where the old side was first found undefined

  bool is_refuted;
  World counterexample;
  FaultKind kind;
  Readings depends_on;
} Inquiry;

// Runs both sides symbolically, from a reset store.
bool inquiry_run_symbolic(Inquiry *inquiry, const RunOptions *options, int64_t fuel);

// Replays a world and takes note of the result. Of several counterexamples, the one that depends
// on the fewest readings is kept.
Trial inquiry_replay(Inquiry *inquiry, World *world);

// Whether nothing better than the counterexample in hand can be found.
static inline bool inquiry_is_settled(const Inquiry *inquiry) {
  return inquiry->is_refuted && !inquiry->depends_on;
}

// Tries inputs until `attempts` are made, or the budget of work is spent and one input was defined.
void inquiry_test(Inquiry *inquiry, unsigned attempts, int64_t budget);

// A proof by the latest symbolic pair: `proved`, or `bounded` if the pair or `bound` has a bound.
Outcome inquiry_proof(const Inquiry *inquiry, const char *bound);
