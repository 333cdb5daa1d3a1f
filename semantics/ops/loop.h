// Counted loops over a box of iterations, for every op that is one.
#pragma once

#include "semantics/ops/rule.h"

typedef struct Loop Loop;
struct Loop {
  Op *op;
  unsigned rank;
  Term lower[MOST_RANK], upper[MOST_RANK], step[MOST_RANK];
  unsigned count;      // of carried values
  bool yields_carried; // the body's terminator gives the next carried values, in order
  // Runs one iteration, and returns the next carried values.
  const Value **(*body)(const Loop *loop, const Term *induction, const Value **carried);
  void *data;
  bool is_parallel;
};

// Returns the carried values after the last iteration.
const Value **loop_run(const Loop *loop, const Value **carried);

// A body that is the op's region, whose arguments are the induction and then the carried values.
const Value **loop_region_body(const Loop *loop, const Term *induction, const Value **carried);

// Binds the induction variables, and the carried values if the block takes them, and runs the
// block. Returns its terminator.
MlirOperation loop_run_block(const Loop *loop, const Term *induction, const Value **carried);

// Runs the dimensions from `dimension` on, with the earlier ones fixed in `induction`.
const Value **loop_run_from(const Loop *loop, unsigned dimension, Term *induction,
                            const Value **carried);

// summary.c: the same, with one symbolic iteration of that dimension.
const Value **loop_summarise(const Loop *loop, unsigned dimension, Term *induction,
                             const Value **carried);

// Takes the region that `condition` chooses, and sets the op's results.
void branch_between(Op *op, Term condition, MlirRegion yes, MlirRegion no);

// Runs a region under a further guard. Returns null if it is empty or cannot be reached.
const Value **run_guarded(Run *run, Term condition, MlirRegion region,
                          const Value *const *arguments);

// Each value from `yes` where the condition holds, else from `no`; either list may be null.
const Value **values_choose(Run *run, Term condition, unsigned count, const Value **yes,
                            const Value **no);
void op_set_results(Op *op, const Value *const *values);
