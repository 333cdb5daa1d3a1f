// What loops and branches share. Such an op meets its request in one of two ways: it has results,
// the first of the requested type; or it has none, and its bodies write a buffer of that type.
#pragma once

#include "corpus/ops/common.h"

typedef struct {
  Values values; // a loop's initial values; for a branch, mere carriers of the results' types
  Value *target; // the buffer to write, or null
  Value *source; // a buffer to read on the way, made before the op; may be null
} Payload;

Payload draw_buffers(Builder *b, const Type *type);
Payload draw_payload(Builder *b, const Request *request, bool initialised);
Values block_arguments_like(Builder *b, const Values *like);

// A value for each of `like`. They may repeat one another.
Values operands_like(Builder *b, const Values *like, Role role);

// Fills a body, closes its region and returns what its terminator is to pass on.
Values write_body(Builder *b, Region region, const Payload *payload);

// The same, and emits the terminator and the closing brace.
void finish_body(Builder *b, Region region, const Payload *payload, const char *terminator);

// Emits `%argument = %initial, ...`.
void emit_initialisers(Builder *b, const Values *arguments, const Values *initial);

// Ends the op, leaving some results unused, and returns what meets the request.
Value *end_control(Builder *b, const Payload *payload, const Values *results);

// The iterations of one loop on the hinted input.
typedef struct {
  int lower, upper, step, last;
} Trips;

// Those of a sequential loop, which mostly runs over the next dimension of the request's type.
Trips draw_nested_trips(Builder *b, const Request *request);
Trips draw_trips(Builder *b, const Type *indexed, int dimension);
Value *new_induction(Builder *b, Element element, Trips trips);

// Now and then, what loops do with their counter: shift or scale it, or take what is left of a
// step.
void use_induction(Builder *b, Value *induction, Trips trips, Value *upper);

// The body of a parallel loop on a buffer: each iteration stores to its own element.
void emit_parallel_store(Builder *b, const char *dialect, const Payload *payload,
                         const Values *inductions);
