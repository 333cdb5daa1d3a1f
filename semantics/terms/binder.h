// Terms that range over a box of positions.
//
// REDUCE has the operands (start, body, sizes...), and combines the start with the body at every
// position, in any order. FOLD has (starts..., steps..., sizes...): it carries several states
// through the positions in row-major order, and gives the last value of one of them.
//
// A binder's variables, its positions and then its states, take the lowest slots that it does not
// use freely. So binders that differ only in the names of their variables are one term.
#pragma once

#include "semantics/terms/float.h"

enum { BINDER_MOST_VARIABLES = 32, BINDER_WEIGHT = 64 };

// An associative and commutative operation on bits, or on floats if `kind` is TERM_FLOAT.
typedef struct {
  TermKind kind;
  FloatOperation operation; // FAST_CONTRACT in it lets products be fused into the sum
} Combiner;

typedef struct {
  unsigned rank, state_count, chosen; // a REDUCE has no states
  const Term *starts, *steps, *sizes; // `steps` is the body of a REDUCE
  Combiner combiner;
  uint8_t slots[BINDER_MOST_VARIABLES];
} Binder;

Binder binder_open(Term term);
uint64_t binder_slots(Term term);

// Closes the variables in `binder->slots`, which need not be the lowest ones.
Term binder_close(Terms *terms, const Binder *binder);

// A step with the variables replaced: `values` has the positions, then the states.
Term binder_instance(Terms *terms, const Binder *binder, unsigned step, const Term *values);

// Spells out every position, or returns null if there may be more than `limit`.
Term binder_expand(Terms *terms, Term term, unsigned limit);

Term combiner_apply(Terms *terms, Combiner combiner, Term left, Term right);
Term combine_floats(Terms *terms, Combiner combiner, unsigned count, const Term *operands);
Term combiner_identity(Terms *terms, Combiner combiner, unsigned width);

// Steps to the next position in row-major order, and returns false after the last.
static inline bool position_advance(unsigned rank, const Wide *sizes, Wide *position) {
  for (unsigned d = rank; d--; position[d] = 0)
    if (++position[d] < sizes[d])
      return true;
  return false;
}
