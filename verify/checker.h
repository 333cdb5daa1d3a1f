// Does one function refine another? The checker goes from cheap to dear: equal terms, the
// interpreter on a few inputs, Z3 for all inputs, and Z3 within a bound.
#pragma once

#include "core/subject.h"
#include "verify/outcome.h"

typedef enum {
  EFFORT_TEST,  // a few inputs in the interpreter, and nothing else: for fuzzing
  EFFORT_PROVE, // the whole ladder
  // Each half of the ladder alone, so that they can be checked against each other.
  EFFORT_ONLY_CONCRETE,
  EFFORT_ONLY_SYMBOLIC,
} Effort;

typedef struct {
  unsigned index_width;       // 64 if 0
  const char *dump_directory; // where to write each query as SMT-LIB, or null
  // For an op without semantics, a function of supported ops that means the same, or null.
  MlirOperation (*meaning)(MlirOperation op, void *data);
  void *meaning_data;
  bool keeps_solver; // its process lasts until checker_free, which must then be called
} CheckerOptions;

typedef struct {
  Subject before, after;
  Effort effort;
  unsigned solver_milliseconds; // for all queries together; 0 keeps Z3 out
  uint64_t seed;                // of the inputs
  const InputHints *hints;      // may be null
  const json_t *witness;        // an earlier witness to try first; may be null
  Readings preconditions;       // what the rewrite is allowed to take for granted
  const HandleMove *moves;
  size_t move_count;
  bool wants_witness; // shrink and describe a counterexample, which costs a millisecond or so
} Comparison;

// Holds the memory that checks reuse. It calls no part of MLIR that can change IR.
typedef struct Checker Checker;

Checker *checker_new(const CheckerOptions *options);
void checker_free(Checker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checker, checker_free)

// Z3 runs in a child process, so a solver crash or overrun costs one query.
Outcome checker_compare(Checker *checker, const Comparison *comparison);
