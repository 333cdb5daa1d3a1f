// Asks Z3 about one formula, in a child process, so that a crash or an overrun costs one query.
#pragma once

#include "verify/encode.h"
#include "verify/world.h"

typedef enum { ANSWER_UNKNOWN, ANSWER_UNSATISFIABLE, ANSWER_SATISFIABLE } Answer;

typedef struct Solver Solver;

// With a directory, each query is written there as SMT-LIB. Z3 starts on the first query.
Solver *solver_new(const char *dump_directory);
void solver_free(Solver *solver);

// Ends the child until the next query.
void solver_rest(Solver *solver);

// The formula has no binders. A model becomes entries of the world. `name` says what is asked.
Answer solver_check(Solver *solver, Terms *terms, Term formula, Encoding encoding,
                    unsigned milliseconds, const char *name, World *model);
