// A loop that was executed once, at an unknown iteration and from an unknown state.
//
// The two sides of a proof share the unknowns of their n-th loops. That is right, by induction, if
// the loops run equally often, start from equal states and take equal states to equal states: the
// verifier has to show that before it believes anything else about either run.
#pragma once

#include "semantics/race.h"

typedef struct {
  const Value *start, *next;
  bool is_invariant; // it is `start` throughout, and needs no unknown
  int shared;        // the partner's carried value whose unknowns it uses, or -1
} Carried;

// All that a loop's body can change besides its carried values.
typedef struct {
  unsigned count;
  Storage *storages;
  Term turn, epoch;
} LoopMemory;

struct Summary {
  unsigned ordinal;
  Term guard, trips;
  Term inside; // the unknown iteration takes place
  unsigned count;
  Carried *carried;
  bool has_effects, is_parallel;
  LoopMemory start, next;
  Footprint footprint; // of the iteration, if the loop is parallel
  Summary *earlier;
};

const Summary *summary_find(const Run *run, unsigned ordinal);
