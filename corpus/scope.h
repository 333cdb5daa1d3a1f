// Limits on the programs that the generator writes. A scope narrows every menu of choices, so a
// walk over the choices visits a finite set of programs that one line can describe.
#pragma once

#include <stdbool.h>

typedef struct {
  unsigned neighbours;   // ops grown around the root; constants and ops that it requires are free
  unsigned maximum_rank; // of freely chosen types; ops such as pack derive larger ones
  unsigned maximum_size; // of freely chosen dimensions, likewise
  bool all_types;        // or just i1, i8, i32, index, f16 and f32
  unsigned departures;   // for a walk: how many choices may differ from the plainest
} Scope;

// The scope of fuzzing: everything that the generator can write.
const Scope *scope_for_fuzzing(void);

// Growing scopes for proofs, from rung 0. Null past the last.
const Scope *scope_rung(unsigned rung);

// One line, for the caller to free.
char *scope_describe(const Scope *scope);
