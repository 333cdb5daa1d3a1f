// The runs of both sides, and all that the outside could observe of them, side by side.
// The interpreter evaluates these observations and the solver gets the same ones as a formula.
#pragma once

#include "semantics/memory.h"
#include "verify/checker.h"

typedef enum { PLACE_RESULT, PLACE_MEMORY, PLACE_CALL, PLACE_HANDLE, PLACE_LOOP } Place;

typedef struct Observation {
  Place place;
  unsigned number; // of the result, the storage's key, the call or the move
  unsigned part;   // tells apart those of one place and number
  Term guard;      // it is made only where this holds

  // One of these three is compared.
  const Value *before, *after;
  Storage *memory_before, *memory_after;
  const char *complaint; // the guard is a fault in itself

  bool is_location; // the values are addresses
  bool is_exact;    // the two must be equal, where refinement is not enough
  MlirOperation op; // the call
  struct Observation *next;
} Observation;

typedef struct {
  Terms *terms;
  const Comparison *comparison;
  Run *before, *after;
  Observation *observations, **last;
  unsigned count; // gives the next observation its `part`
  unsigned uncompared_handles;
  int64_t extra_fuel;   // granted to the new side, for what the old one took
  bool is_incomparable; // the two sides model their calls in different ways
} Pair;

typedef enum { PAIR_READY, PAIR_BEFORE_FAILED, PAIR_AFTER_FAILED } PairState;

// Runs both sides in `terms` as it stands. After a failure, the terms' `failure` says why.
// A concrete run leaves out the new side if the old one is undefined.
PairState pair_run(Pair *pair, Terms *terms, const RunOptions *options,
                   const Comparison *comparison);

// The key of the input that says where an observation differs.
InputKey observation_key(const Observation *observation, unsigned dimension);

// What the pair's verdict is restricted to, or rests on.
Readings pair_readings(const Pair *pair);

// observe.c, observe_handles.c and observe_loops.c
Observation *pair_add(Pair *pair, Place place, unsigned number, Term guard);
Observation *pair_add_values(Pair *pair, Place place, unsigned number, Term guard,
                             const Value *before, const Value *after);
void pair_complain(Pair *pair, Place place, unsigned number, Term condition, const char *complaint);
void pair_observe(Pair *pair);
void pair_observe_handles(Pair *pair);
void pair_observe_loops(Pair *pair);

// A value whose type fixes its sizes has nothing but elements to be poison.
const Value *value_as_typed(Run *run, const Value *value, MlirType type);
