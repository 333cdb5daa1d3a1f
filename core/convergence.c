// Brent's method: the function's text is saved at steps 32, 64, 128 and so on, and a cycle shows
// as a return to it. A rewrite that grows for ever never returns, so there is a limit on steps too.
#include "core/convergence.h"

#include "core/ir.h"

enum {
  FIRST_CHECKPOINT = 32,
  REPEATS_NEEDED = 2,
  STEPS_PER_OP = 100,                // added to the limit
  PRINTED_BYTES_PER_ROUND = 2000000, // so that a large function gets a short window
};

void convergence_clear(Convergence *convergence) {
  g_free(convergence->text);
  g_free(convergence->names);
  *convergence = (Convergence){0};
}

static const char *name_of(const Convergence *convergence, unsigned step) {
  return convergence->names[step % CONVERGENCE_WINDOW];
}

// Folds come and go with the program, so they are named only if no pattern takes part.
static char *name_cycle(const Convergence *convergence, unsigned length) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (int with_folds = 0; with_folds < 2 && names->len == 0; with_folds++)
    for (unsigned step = convergence->steps - length + 1; step <= convergence->steps; step++) {
      const char *name = name_of(convergence, step);
      if ((with_folds || !g_str_has_prefix(name, "fold:")) && !g_ptr_array_find(names, name, NULL))
        g_ptr_array_add(names, (char *)name);
    }
  unsigned first = 0;
  for (unsigned i = 1; i < names->len; i++)
    first = strcmp(names->pdata[i], names->pdata[first]) < 0 ? i : first;
  GString *cycle = g_string_new(names->pdata[first]);
  for (unsigned i = 1; i < names->len; i++)
    g_string_append_printf(cycle, " -> %s", (char *)names->pdata[(first + i) % names->len]);
  return g_string_free(cycle, false);
}

static MlirWalkResult count_op(MlirOperation op, void *count) {
  (void)op;
  ++*(unsigned *)count;
  return MlirWalkResultAdvance;
}

static unsigned count_ops(MlirOperation function) {
  unsigned count = 0;
  mlirOperationWalk(function, count_op, &count, MlirWalkPreOrder);
  return count;
}

static bool has_returned(Convergence *convergence, MlirOperation function) {
  unsigned distance = convergence->steps - convergence->checkpoint;
  if (!convergence->text || distance >= CONVERGENCE_WINDOW ||
      name_of(convergence, convergence->steps) != name_of(convergence, convergence->checkpoint) ||
      (distance > 8 && distance * strlen(convergence->text) > PRINTED_BYTES_PER_ROUND))
    return false;
  g_autofree char *text = ir_op_text(function);
  return strcmp(text, convergence->text) == 0;
}

Divergence convergence_note_step(Convergence *convergence, MlirOperation function, const char *name,
                                 unsigned step_limit) {
  unsigned step = ++convergence->steps;
  if (step < FIRST_CHECKPOINT)
    return (Divergence){0};
  if (step == FIRST_CHECKPOINT) {
    convergence->names = g_new0(const char *, CONVERGENCE_WINDOW);
    convergence->op_count = count_ops(function);
  }
  convergence->names[step % CONVERGENCE_WINDOW] = name;
  // Printing a large or growing function must wait until it costs little beside the steps so far.
  if ((step & (step - 1)) == 0 && step >= convergence->op_count && step >= count_ops(function)) {
    g_free(convergence->text);
    convergence->text = ir_op_text(function);
    convergence->checkpoint = step;
    convergence->repeats = 0;
  } else if (has_returned(convergence, function) && ++convergence->repeats == REPEATS_NEEDED) {
    char *cycle = name_cycle(convergence, step - convergence->checkpoint);
    return (Divergence){cycle, g_strdup_printf("the rewrite goes round in a cycle: %s", cycle)};
  }
  if (step < step_limit + (uint64_t)STEPS_PER_OP * convergence->op_count)
    return (Divergence){0};
  char *cycle = name_cycle(convergence, CONVERGENCE_WINDOW);
  return (Divergence){cycle, g_strdup_printf("the rewrite has not ended after %u steps, and keeps "
                                             "applying %s",
                                             step, cycle)};
}
