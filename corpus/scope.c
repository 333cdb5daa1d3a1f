// The scopes in use. Each departure multiplies a walk's length by some tens, so the ladder raises
// one limit at a time.
#include "corpus/scope.h"

#include <glib.h>

static const Scope fuzzing = {
    .neighbours = 6, .maximum_rank = 4, .maximum_size = 32, .all_types = true};

static const Scope ladder[] = {
    {.neighbours = 1, .maximum_rank = 2, .maximum_size = 3, .departures = 1},
    {.neighbours = 1, .maximum_rank = 2, .maximum_size = 3, .departures = 2},
    {.neighbours = 1, .maximum_rank = 2, .maximum_size = 3, .departures = 3},
    {.neighbours = 2, .maximum_rank = 3, .maximum_size = 4, .departures = 3},
    {.neighbours = 2, .maximum_rank = 3, .maximum_size = 4, .departures = 4},
    {.neighbours = 3, .maximum_rank = 3, .maximum_size = 4, .departures = 5},
    {.neighbours = 3, .maximum_rank = 4, .maximum_size = 8, .all_types = true, .departures = 6},
};

const Scope *scope_for_fuzzing(void) { return &fuzzing; }

const Scope *scope_rung(unsigned rung) {
  return rung < G_N_ELEMENTS(ladder) ? &ladder[rung] : NULL;
}

char *scope_describe(const Scope *scope) {
  return g_strdup_printf("up to %u op%s around the root, rank <= %u, sizes <= %u, %s, and up to %u "
                         "departures from the plainest form",
                         scope->neighbours, scope->neighbours == 1 ? "" : "s", scope->maximum_rank,
                         scope->maximum_size,
                         scope->all_types ? "all element types" : "i1/i8/i32/index/f16/f32",
                         scope->departures);
}
