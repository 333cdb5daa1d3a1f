// What the driver tells an observer: each attempt of a pattern, and each step that changed a
// function. Strings last as long as the driver; ops, values and arrays only during the call.
#pragma once

#include <stddef.h>

#include "core/fault.h"
#include "core/subject.h"

typedef enum {
  STEP_PATTERN,
  STEP_FOLD,                  // named `fold:OP`
  STEP_DEAD_CODE,             // `dead-code`
  STEP_CONSTANT_MERGING,      // `constant-merging`
  STEP_REGION_SIMPLIFICATION, // `region-simplification`
  STEP_CSE,                   // `cse`
  STEP_LICM,                  // `licm`
  STEP_TRANSFORM,             // named after the transform op
  STEP_PASS,                  // `pass:NAME`
  STEP_TOOL,                  // `tool:PROGRAM`
} StepKind;

// Tidying up is not firing.
static inline bool step_kind_fires(StepKind kind) {
  return kind != STEP_DEAD_CODE && kind != STEP_CONSTANT_MERGING &&
         kind != STEP_REGION_SIMPLIFICATION;
}

// An op in use whose handle the tracking policy had to drop.
typedef struct {
  const char *op;
  const char *reason;
} HandleLoss;

typedef struct {
  StepKind kind;
  const char *name;
  const char *root;     // the name of the op that it was applied to, or ""
  const char *function; // the function's symbol, after those of the modules around it: `a::f`
  unsigned index;       // counts the function's steps from 0

  // `before.function` is null for tidying under `skips_tidying`, and for most steps of a very long
  // run. In that case a later pair covers all steps from `first_index` on, and has no moves.
  // Otherwise `first_index` is `index`.
  Subject before, after; // `after.function` is null if the step removed the function
  unsigned first_index;

  const HandleMove *moves; // those that no rule chose come first
  size_t move_count;
  unsigned unpaired_moves; // op handles whose old and new results could not be paired
  const HandleLoss *losses;
  size_t loss_count;

  // A fault that shows without knowing what ops mean. After `invalid-ir`, `after` is only fit to
  // print. A `no-convergence` step has the cycle as its name: `A -> B`, from its smallest name.
  FaultKind fault;
  const char *fault_message;
} Step;

typedef enum { ATTEMPT_BEGAN, ATTEMPT_SUCCEEDED, ATTEMPT_FAILED } AttemptState;

// A pattern being tried on an op, or a pass or transform op being run. Passes and transform ops
// have others nested in them. MLIR announces a fold only when it is over, so folds are not here.
typedef struct {
  AttemptState state;
  StepKind kind;
  const char *name;
  const char *root;
  const char *function;       // as in Step; "" outside functions
  MlirOperation op;           // the live root, when it begins
  const char *reason;         // why it did not match, if it said so; valid only during the call
  const char *const *created; // the names of the ops that it created, when it ends
  size_t created_count, erased_count; // the ops inside an erased one count too
} Attempt;

typedef struct {
  bool (*step)(const Step *step, void *data);          // returns false to stop the run; may be null
  void (*attempt)(const Attempt *attempt, void *data); // may be null
  void *data;
  // May be null. The step's result is about to be verified, which can crash on invalid IR.
  void (*verifies)(const Step *step, void *data);
  // May be null. This rule is about to say where a handle goes; null when it has.
  void (*tracks)(const char *rule, void *data);
} Observer;
