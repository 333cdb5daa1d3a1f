// Notices when the rewriting of a function will never end.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include <mlir-c/IR.h>

enum { CONVERGENCE_WINDOW = 256 };

// Starts as zeros.
typedef struct {
  unsigned steps;
  unsigned op_count; // when it was first worth counting
  unsigned checkpoint, repeats;
  char *text;         // the function at the checkpoint
  const char **names; // of the last CONVERGENCE_WINDOW steps, in a ring
} Convergence;

void convergence_clear(Convergence *convergence);

typedef struct {
  char *cycle; // `A -> B`, from the smallest name; null while the rewrite may still end
  char *message;
} Divergence;

// Call it after each pattern and each fold in place. The caller frees the strings.
Divergence convergence_note_step(Convergence *convergence, MlirOperation function, const char *name,
                                 unsigned step_limit);
