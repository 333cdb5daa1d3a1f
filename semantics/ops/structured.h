// A linalg op as what all of them are: a box of iterations, a map for each operand, and a body.
#pragma once

#include "semantics/ops/rule.h"

typedef struct {
  Op *op;
  unsigned rank, input_count, output_count;
  Term sizes[MOST_RANK];
  MlirAffineMap *maps;
} Structured;

// Runs the body at one iteration on these elements of the operands, and returns what it yields.
Scalar *structured_body(const Structured *structured, const Term *iteration,
                        const Scalar *elements);

// The position in an operand that an iteration accesses.
void structured_position(const Structured *structured, unsigned operand, const Term *iteration,
                         Term *position);

// Sets the results, or writes the buffers, with all iterations at once. Returns false, having done
// nothing, if the op's maps or effects call for one iteration after another.
bool structured_run_at_once(const Structured *structured);
