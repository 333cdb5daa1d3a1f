// Tests our semantics against something that we did not write: programs are evaluated by our
// interpreter, lowered by MLIR and run by mlir-runner, and the two answers compared.
#pragma once

#include <jansson.h>

#include "core/session.h"
#include "core/subject.h"

typedef enum {
  TRIAL_SKIPPED,      // the interpreter has no defined answer to compare
  TRIAL_NOT_RUNNABLE, // MLIR cannot lower or compile it
  TRIAL_AGREES,
  TRIAL_DISAGREES,
} TrialResult;

// It owns its fields.
typedef struct {
  char *program;   // as MLIR prints it
  json_t *witness; // the inputs, and as "before" what the interpreter gives
  bool is_inexact;
  GPtrArray *ops; // the names of its ops
  TrialResult result;
  char *reason; // unless it agrees
} Trial;

// Looks for inputs on which the module's first function is defined. Until it has been run, the
// result is TRIAL_AGREES if there are such inputs. `hints` may be null.
Trial trial_prepare(MlirOperation module, const InputHints *hints, uint64_t seed);
void trial_clear(Trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

void trials_run(Session *session, Trial *trials, size_t count);

// The program, its inputs and the disagreement, for the caller to free.
char *trial_describe(const Trial *trial);

// The same for the smallest program that still disagrees.
char *trial_reduce(Session *session, const Trial *trial);

// A way in which MLIR's lowering departs from its documentation. tests/differential/known/NAME.mlir
// shows it, and says why the lowering is at fault.
typedef struct {
  const char *name;
  const char *pattern; // a regular expression for the programs that it can affect
} Explanation;

extern const Explanation explanations[];
extern const size_t explanation_count;

const Explanation *explanation_find(const char *program);
