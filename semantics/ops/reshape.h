// The sizes of a reshaped tensor or memref.
#pragma once

#include "semantics/ops/rule.h"

// Group `g` joins the dimensions from starts[g] to starts[g + 1] of the side with more of them.
typedef struct {
  unsigned count, starts[MOST_RANK + 1];
  unsigned rank;
  Term sizes[MOST_RANK];
} Regrouping;

// For expand_shape and collapse_shape.
Regrouping reshape_take_groups(Op *op, bool expands);

// For reshape, whose second operand holds the sizes. Returns the rank.
unsigned reshape_take_shape(Op *op, Term *sizes);
