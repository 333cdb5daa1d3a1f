// The process that holds Z3, and what passes between it and its parent.
#pragma once

#include "core/isolate.h"
#include "verify/solver.h"

// The parent sends this, and then the packed formula.
typedef struct {
  Encoding encoding;
  unsigned index_width, number, formula_size;
  char name[32];
} SolverRequest;

// The child sends this, and then one Assignment for each input of a model.
typedef struct {
  Answer answer;
  unsigned model_size; // in bytes
} SolverReply;

// Only the first `count` of `at` are sent.
typedef struct {
  InputType type;
  unsigned count;
  Bits value, at[TERM_MOST_OPERANDS];
} SolverAssignment;

static inline size_t solver_assignment_size(unsigned count) {
  return offsetof(SolverAssignment, at) + count * sizeof(Bits);
}

// Answers the requests that come through the socket until it is closed.
void solver_serve(Channel *channel, int socket, const char *dump_directory);
