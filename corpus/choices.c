// The three sources of choices. A walk is an odometer over the choices of the last run: it replays
// a prefix, takes the next option at its end, and takes option 0 from there on.
#include "corpus/choices.h"

#include <assert.h>

Choices choices_from_bytes(const uint8_t *bytes, size_t size) {
  return (Choices){.source = CHOICES_BYTES, .bytes = bytes, .size = size};
}

Choices choices_from_seed(uint64_t seed) {
  return (Choices){.source = CHOICES_SEED, .state = seed};
}

Choices choices_from_walk(ChoiceWalk *walk, unsigned departures) {
  walk->departures_allowed = departures;
  walk->departures = walk->position = walk->length = 0;
  return (Choices){.source = CHOICES_WALK, .walk = walk};
}

bool choices_advance(Choices *choices) {
  ChoiceWalk *walk = choices->walk;
  walk->position = 0;
  for (; walk->length > 0; walk->length--) {
    ChoiceStep *step = &walk->steps[walk->length - 1];
    bool departs = step->counted && step->option == 0;
    if (step->option + 1 < step->options &&
        walk->departures + departs <= walk->departures_allowed) {
      walk->departures += departs;
      step->option++;
      return true;
    }
    walk->departures -= step->counted && step->option != 0;
  }
  return false;
}

static unsigned walk_step(ChoiceWalk *walk, unsigned options, bool counted) {
  if (walk->position == walk->length) {
    assert(walk->length < CHOICES_WALK_DEPTH);
    walk->steps[walk->length++] = (ChoiceStep){.options = options, .counted = counted};
  }
  assert(walk->steps[walk->position].options == options);
  return walk->steps[walk->position++].option;
}

size_t choices_bytes_used(const Choices *choices) {
  return choices->claimed < choices->size ? choices->claimed : choices->size;
}

ChoiceRecord choices_enter(Choices *choices) {
  ChoiceRecord outer = choices->record;
  choices->record = (ChoiceRecord){choices->claimed, choices->claimed + CHOICES_RECORD_SIZE};
  choices->claimed = choices->record.end;
  return outer;
}

void choices_leave(Choices *choices, ChoiceRecord outer) { choices->record = outer; }

static unsigned next_byte(Choices *choices) {
  if (choices->source == CHOICES_SEED) {
    // SplitMix64: GLib's generator takes longer to seed than a program takes to write.
    uint64_t mixed = choices->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed >> 56;
  }
  if (choices->record.next == choices->record.end)
    choices_enter(choices);
  size_t position = choices->record.next++;
  return position < choices->size ? choices->bytes[position] : 0;
}

static unsigned number_below(Choices *choices, unsigned options, bool counted) {
  assert(options >= 1 && options <= UINT16_MAX);
  if (options == 1)
    return 0;
  if (choices->source == CHOICES_WALK)
    return walk_step(choices->walk, options, counted);
  // One byte would favour the early options of a long menu.
  unsigned number = next_byte(choices);
  if (options > 64)
    number |= next_byte(choices) << 8;
  return number % options;
}

unsigned choices_pick(Choices *choices, unsigned options) {
  return number_below(choices, options, true);
}

unsigned choices_variant(Choices *choices, unsigned options) {
  return number_below(choices, options, false);
}

unsigned choices_weighted(Choices *choices, const uint8_t *weights, unsigned options) {
  bool walking = choices->source == CHOICES_WALK;
  unsigned total = 0;
  for (unsigned i = 0; i < options; i++)
    total += walking ? weights[i] != 0 : weights[i];
  unsigned ticket = choices_pick(choices, total);
  for (unsigned i = 0;; i++) {
    unsigned share = walking ? weights[i] != 0 : weights[i];
    if (ticket < share)
      return i;
    ticket -= share;
  }
}

bool choices_chance(Choices *choices, unsigned percent) {
  if (choices->source == CHOICES_WALK)
    return walk_step(choices->walk, 2, true);
  return (255 - next_byte(choices)) * 100 < percent * 255;
}
