// Data races between the iterations of a parallel loop. The iterations run in order, and a shadow
// of each storage notes which one wrote each cell last. At the end, every access must have gone to
// a cell that no other iteration wrote.
#pragma once

#include "semantics/memory.h"

struct Race {
  Term iteration; // numbers the one that is running, from 1
  Map shadows;    // by storage
  struct Touch *touches;
  Race *outer;
};

// The accesses from `latest` back to `end`, as far as they go to these storages.
typedef struct {
  const struct Touch *latest, *end;
  unsigned storage_count;
  Storage **storages;
} Footprint;

// When `own` has an access that could race and that `other` does not make as well. The storages
// of the two correspond by position.
Term footprint_exceeds(Run *run, const Footprint *own, const Footprint *other);

void race_open(Run *run);
void race_next_iteration(Run *run);
void race_close(Run *run);

// These do nothing outside a parallel loop. A null `address` stands for all where `condition`
// holds.
void race_note_access(Run *run, const Storage *storage, Term condition, Term address, bool writes);
void race_note_write(Run *run, const Storage *storage, Term condition, Term address);
