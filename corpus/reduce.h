// Shrinks a program while it keeps showing a fault: fewest ops, then fewest arguments and results,
// then the smallest ranks, sizes and constants. It edits IR and text and lets MLIR's verifier
// reject what is invalid, so it works on any program, generated or not.
#pragma once

#include <jansson.h>

#include "core/session.h"

// Returns evidence that the module shows the fault, or null. `known` is the evidence for the best
// program so far. It runs in a child process, may change the module, and may crash or hang.
typedef json_t *(*ShowsFault)(MlirOperation module, const json_t *known, void *data);

typedef struct {
  ShowsFault shows_fault;
  void *data;
  unsigned candidate_milliseconds; // of CPU time; a candidate that takes longer is rejected
  unsigned total_milliseconds;     // of CPU time, after which the best so far is the result
  unsigned megabytes;              // that a candidate may take; 0 for as many as is sensible
} ReduceOptions;

// A program that shows the fault. It owns its fields.
typedef struct {
  char *text;
  json_t *evidence;
} Reduced;

void reduced_clear(Reduced *reduced);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reduced, reduced_clear)

// Replaces `program` with the smallest that it finds.
void reduce_program(Session *session, Reduced *program, const ReduceOptions *options);

// The names of a module's ops besides functions, constants and terminators, in order, in an array
// that the caller frees. They last as long as the context.
GPtrArray *reduce_essential_ops(MlirOperation module);
