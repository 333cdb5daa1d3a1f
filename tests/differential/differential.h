// Tests our semantics against something that we did not write: programs are evaluated by our
// interpreter, lowered by MLIR and run by mlir-runner, and the two answers compared.
#pragma once

#include <jansson.h>

#include "core/session.h"
#include "core/subject.h"

typedef enum {
  SPECIMEN_SKIPPED,      // the interpreter has no defined answer to compare
  SPECIMEN_NOT_RUNNABLE, // MLIR cannot lower or compile it
  SPECIMEN_AGREES,
  SPECIMEN_DISAGREES,
} SpecimenResult;

// It owns its fields.
typedef struct {
  char *program;   // as MLIR prints it
  json_t *witness; // the inputs, and as "before" what the interpreter gives
  bool is_inexact;
  GPtrArray *ops; // the names of its ops
  SpecimenResult result;
  char *reason; // unless it agrees
} Specimen;

// Looks for inputs on which the module's first function is defined. Until it has been run, the
// result is SPECIMEN_AGREES if there are such inputs. `hints` may be null.
Specimen specimen_prepare(MlirOperation module, const InputHints *hints, uint64_t seed);
void specimen_clear(Specimen *specimen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Specimen, specimen_clear)

void specimens_run(Session *session, Specimen *specimens, size_t count);

// The program, its inputs and the disagreement, for the caller to free.
char *specimen_describe(const Specimen *specimen);

// The same for the smallest program that still disagrees.
char *specimen_reduce(Session *session, const Specimen *specimen);

// A way in which MLIR's lowering departs from its documentation. tests/differential/known/NAME.mlir
// shows it, and says why the lowering is at fault.
typedef struct {
  const char *name;
  const char *pattern; // a regular expression for the descriptions of what it can affect
} Explanation;

extern const Explanation explanations[];
extern const size_t explanation_count;

const Explanation *explanation_find(const Specimen *specimen);
