// The sequence of choices that a program is made from. Every choice has a known, finite number of
// options, and option 0 is the plainest. The choices come from one of three sources:
//
// - Bytes, for libFuzzer. Each op reads a record of its own, so changing a byte changes one op and
//   leaves the choices of the others where they were. Past the end every byte is 0. Uniformly
//   random bytes give the intended mix of programs, so they make the best fresh inputs.
// - A seed, for tests and benchmarks: as endless random bytes.
// - A walk, for proofs. It visits every sequence that departs from option 0 at most a given number
//   of times, once each.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  CHOICES_RECORD_SIZE = 32,
  CHOICES_USEFUL_SIZE = 24 * CHOICES_RECORD_SIZE, // few programs read more bytes than this
  CHOICES_WALK_DEPTH = 2048,
};

typedef enum { CHOICES_BYTES, CHOICES_SEED, CHOICES_WALK } ChoiceSource;

typedef struct {
  size_t next, end;
} ChoiceRecord;

typedef struct {
  uint16_t option, options;
  bool counted; // an option other than 0 is a departure
} ChoiceStep;

typedef struct {
  unsigned departures_allowed, departures, position, length;
  ChoiceStep steps[CHOICES_WALK_DEPTH];
} ChoiceWalk;

// A byte that took part in a choice. The outcome stays the same as long as
// (byte * scale + offset) % options is one of the `count` numbers from `first` on.
typedef struct {
  uint16_t position, scale, offset, options, first, count;
} ChoiceRead;

typedef struct {
  unsigned count;
  ChoiceRead reads[CHOICES_USEFUL_SIZE];
} ChoiceLog;

bool choice_is_changed_by(const ChoiceRead *read, uint8_t byte);

typedef struct {
  ChoiceSource source;
  const uint8_t *bytes;
  size_t size, claimed;
  ChoiceRecord record;
  uint64_t state;
  ChoiceWalk *walk;
  ChoiceLog *log; // if the caller sets it, it gets the bytes that could have chosen otherwise
} Choices;

// The bytes must outlive the result.
Choices choices_from_bytes(const uint8_t *bytes, size_t size);
Choices choices_from_seed(uint64_t seed);

// Starts a walk, whose state lives in `walk`:
//   Choices choices = choices_from_walk(&walk, scope->departures);
//   do use(generator_write(generator, &choices, focus, scope)); while (choices_advance(&choices));
// Different sequences can give the same text.
Choices choices_from_walk(ChoiceWalk *walk, unsigned departures);
bool choices_advance(Choices *choices);

// A walk whose departures are from the choices that these bytes make. A variant is then one too.
Choices choices_around(ChoiceWalk *walk, unsigned departures, const uint8_t *bytes, size_t size);

// How many leading bytes could have mattered so far. The rest of an input can be cut off.
size_t choices_bytes_used(const Choices *choices);

// A number below `options`, which is positive. Of more than 65535, only the first are offered.
unsigned choices_pick(Choices *choices, unsigned options);

// The same, but free in a walk: it selects among the variants of a departure just made.
unsigned choices_variant(Choices *choices, unsigned options);

// An index into `weights`, in proportion to them. Weight 0 rules an option out; one must remain.
unsigned choices_weighted(Choices *choices, const uint8_t *weights, unsigned options);

// True about `percent` times in 100. False is the plain option.
bool choices_chance(Choices *choices, unsigned percent);

// The choices between these two calls are read from a record of their own. Calls may nest.
ChoiceRecord choices_enter(Choices *choices);
void choices_leave(Choices *choices, ChoiceRecord outer);
