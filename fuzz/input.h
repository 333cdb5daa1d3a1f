// The bytes that libFuzzer holds for a case, and how they are mutated. Any bytes are a case: a
// header says what to grow and how to rewrite it, and the rest are the generator's choices.
#pragma once

#include "fuzz/plan.h"

typedef struct {
  uint16_t target;        // among those being fuzzed; 0 in a stored input
  uint16_t root, partner; // one more than an index of the generator's ops; 0 for none
  uint8_t order, veto;    // seeds of the recipe
  uint32_t seed;          // one more than an index of the user's functions; 0 to generate
  uint8_t choices[CHOICES_USEFUL_SIZE];
} Input;

enum { INPUT_HEADER_SIZE = offsetof(Input, choices) };

// Missing bytes are 0, as they are to the generator.
void input_read(Input *input, const void *bytes, size_t size);

Focus input_focus(const Input *input, const Plan *plan);

// The program that these choices make with the input's header. It lasts until the next call.
const Program *input_write(const Input *input, const Plan *plan, Choices *choices);

// The same with its own choices. `size` is set to how much of the input mattered.
const Program *input_program(const Input *input, const Plan *plan, size_t *size);

// These leave `target` alone. `size` is at least the header's. Drawing fills the whole input, and
// extending fills what lies beyond `size`, for a mutation to grow into.
void input_draw(Input *input, const Plan *plan, const Target *target, GRand *random);
void input_extend(Input *input, size_t size, GRand *random);
void input_mutate(Input *input, size_t size, const Plan *plan, const Target *target, GRand *random);
