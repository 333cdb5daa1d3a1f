// A symbolic pair as one formula, which holds exactly of the inputs that are counterexamples.
#pragma once

#include "verify/pair.h"

typedef struct {
  Terms *terms;
  Term assumptions; // the input is in scope, and the old side is defined on it
  Term violation;   // under the assumptions, the new side does not refine the old
  GPtrArray *after; // the terms of the new side's values, or null if they are not needed
} Goal;

// Builds the goal. With `position_limit`, values of up to that many elements are compared one
// element at a time, and larger ones at one unknown position. It may call terms_fail.
void goal_build(Goal *goal, const Pair *pair, unsigned position_limit);

// The formula, or false if one of its two conjuncts contradicts the other outright.
Term goal_simplify(Terms *terms, Term formula);

// The old side is defined and its loops are within their bound. It may call terms_fail.
Term goal_assumptions(const Pair *pair);
