// Runs functions on given inputs through MLIR's own lowering and mlir-runner: a second opinion that
// shares no code with our semantics.
#pragma once

#include <jansson.h>

#include "core/session.h"

typedef struct {
  const char *program; // a module, whose first function with a body is run
  // In the form of a witness. "arguments" and "vscale" are the inputs, and "before" names the
  // memory to print after the results.
  const json_t *witness;
} RunnerCase;

// Runs all the cases, with as few starts of the runner as it can. Returns an object for each: with
// "values", an array of {"shape", "values"} in the order of "before"; or with "stage" and "reason"
// for why it did not run. The stages are "harness", "lowering", "compiling" and "running".
json_t *runner_run(Session *session, const RunnerCase *cases, size_t count);

// A file that runs each case and prints its results under its label, with the command that does so
// in a comment at the top.
char *runner_write_program(Session *session, const RunnerCase *cases, const char *const *labels,
                           size_t count, GError **error);

// The path of one of MLIR's programs, such as "mlir-opt", for the caller to free.
char *runner_tool_path(const char *name);

// The same as a person would type it: with its version, if that is on the PATH.
char *runner_tool_name(const char *name);
