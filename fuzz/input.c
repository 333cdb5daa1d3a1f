// Each op reads a record of the choices, so mutations change bytes in place and never shift them.
#include "fuzz/input.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

// In percent.
enum {
  SHUFFLED = 30,       // users run MLIR's order, and a shuffle has its cost
  VETOED = 40,         // where the set takes a control function
  FROM_SEED = 30,      // of fresh inputs, where the user's files have the root
  HINTED_PARTNER = 40, // an op that a pattern's name mentions
  ANY_PARTNER = 30,    // the rest leave the neighbours to the generator
  ANOTHER_CHANGE = 50, // conditions on two attributes need two changes at once
};

static bool chance(GRand *random, int percent) {
  return g_rand_int_range(random, 0, 100) < percent;
}
static unsigned below(GRand *random, size_t count) { return g_rand_int(random) % count; }

static unsigned one_of(GRand *random, const GArray *numbers) {
  return g_array_index(numbers, unsigned, below(random, numbers->len));
}

void input_read(Input *input, const void *bytes, size_t size) {
  *input = (Input){0};
  memcpy(input, bytes, MIN(size, sizeof *input));
}

static const char *op_name(const Plan *plan, unsigned number) {
  return number ? generator_op_name(plan->generator,
                                    (number - 1) % generator_op_count(plan->generator))
                : NULL;
}

Focus input_focus(const Input *input, const Plan *plan) {
  return (Focus){op_name(plan, input->root), op_name(plan, input->partner)};
}

const Program *input_write(const Input *input, const Plan *plan, Choices *choices) {
  unsigned seeds = mutator_seed_count(plan->mutator);
  return input->seed && seeds ? mutator_write(plan->mutator, choices, (input->seed - 1) % seeds)
                              : generator_write(plan->generator, choices, input_focus(input, plan),
                                                scope_for_fuzzing());
}

const Program *input_program(const Input *input, const Plan *plan, size_t *size) {
  Choices choices = choices_from_bytes(input->choices, sizeof input->choices);
  const Program *program = input_write(input, plan, &choices);
  *size = INPUT_HEADER_SIZE + choices_bytes_used(&choices);
  return program;
}

static void scramble(uint8_t *bytes, size_t size, GRand *random) {
  for (size_t done = 0; done < size; done += sizeof(uint32_t)) {
    uint32_t word = g_rand_int(random);
    memcpy(bytes + done, &word, MIN(sizeof word, size - done));
  }
}

static void draw_seeds(Input *input, const Target *target, GRand *random) {
  input->order = chance(random, SHUFFLED) ? g_rand_int(random) : 0;
  input->veto = target->takes_control && chance(random, VETOED) ? g_rand_int(random) : 0;
}

static void draw_partner(Input *input, const Plan *plan, const Target *target, GRand *random) {
  unsigned ticket = below(random, 100);
  if (ticket < HINTED_PARTNER)
    input->partner = target->partners->len ? 1 + one_of(random, target->partners) : 0;
  else if (ticket < HINTED_PARTNER + ANY_PARTNER)
    input->partner = 1 + below(random, generator_op_count(plan->generator));
  else
    input->partner = 0;
}

void input_draw(Input *input, const Plan *plan, const Target *target, GRand *random) {
  *input = (Input){.target = input->target};
  draw_seeds(input, target, random);
  if (target->seeds->len && (!target->roots->len || chance(random, FROM_SEED))) {
    input->seed = 1 + one_of(random, target->seeds);
    if (g_rand_boolean(random)) // the function as its author wrote it
      return;
  } else {
    input->root = 1 + one_of(random, target->roots);
    draw_partner(input, plan, target, random);
  }
  scramble(input->choices, sizeof input->choices, random);
}

// An op seldom reads all of its record, so early bytes are likelier to matter.
static size_t draw_place(GRand *random) {
  return below(random, 1 + below(random, CHOICES_RECORD_SIZE));
}

static uint8_t *draw_record(Input *input, size_t size, GRand *random) {
  size_t records = MAX(1, (size - INPUT_HEADER_SIZE) / CHOICES_RECORD_SIZE);
  return input->choices + below(random, records) * CHOICES_RECORD_SIZE;
}

// A program that grows should not go on with the plainest ops alone.
void input_extend(Input *input, size_t size, GRand *random) {
  if (!input->seed)
    scramble((uint8_t *)input + size, sizeof *input - size, random);
}

static void change(Input *input, size_t size, const Plan *plan, const Target *target,
                   GRand *random) {
  uint8_t *record = draw_record(input, size, random);
  size_t place = draw_place(random);
  unsigned ticket = below(random, 100);
  if (ticket < 40)
    record[place] = g_rand_int(random);
  else if (ticket < 50)
    record[place] = 0;
  else if (ticket < 70)
    scramble(record + place, CHOICES_RECORD_SIZE - place, random);
  else if (ticket < 84)
    LLVMFuzzerMutate(record, CHOICES_RECORD_SIZE, CHOICES_RECORD_SIZE);
  else if (ticket < 90) // two ops that agree, as patterns often require
    memmove(record, draw_record(input, size, random), CHOICES_RECORD_SIZE);
  else if (ticket < 94)
    scramble(input->choices, sizeof input->choices, random);
  else if (ticket < 97)
    draw_partner(input, plan, target, random);
  else
    draw_seeds(input, target, random);
}

void input_mutate(Input *input, size_t size, const Plan *plan, const Target *target,
                  GRand *random) {
  do
    change(input, size, plan, target, random);
  while (chance(random, ANOTHER_CHANGE));
}
