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

Choices choices_around(ChoiceWalk *walk, unsigned departures, const uint8_t *bytes, size_t size) {
  Choices choices = choices_from_bytes(bytes, size);
  choices.walk = choices_from_walk(walk, departures).walk;
  return choices;
}

bool choices_advance(Choices *choices) {
  ChoiceWalk *walk = choices->walk;
  choices->claimed = 0;
  choices->record = (ChoiceRecord){0};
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

// The option that the bytes or the seed choose; for a plain walk, which has neither, 0.
static unsigned number_below(Choices *choices, unsigned options) {
  assert(options >= 1 && options <= UINT16_MAX);
  if (options == 1 || choices->source == CHOICES_WALK)
    return 0;
  // One byte would favour the early options of a long menu.
  unsigned number = next_byte(choices);
  if (options > 64)
    number |= next_byte(choices) << 8;
  return number % options;
}

static unsigned depart(Choices *choices, unsigned option, unsigned options, bool counted) {
  return choices->walk && options > 1
             ? (option + walk_step(choices->walk, options, counted)) % options
             : option;
}

unsigned choices_pick(Choices *choices, unsigned options) {
  assert(options <= INT32_MAX);
  options = options < UINT16_MAX ? options : UINT16_MAX;
  return depart(choices, number_below(choices, options), options, true);
}

unsigned choices_variant(Choices *choices, unsigned options) {
  return depart(choices, number_below(choices, options), options, choices->source != CHOICES_WALK);
}

unsigned choices_weighted(Choices *choices, const uint8_t *weights, unsigned options) {
  unsigned total = 0, possible = 0, index = 0;
  for (unsigned i = 0; i < options; i++) {
    total += weights[i];
    possible += weights[i] != 0;
  }
  for (unsigned ticket = number_below(choices, total); ticket >= weights[index]; index++)
    ticket -= weights[index];
  for (unsigned onward = depart(choices, 0, possible, true); onward; onward -= weights[index] != 0)
    index = (index + 1) % options;
  return index;
}

bool choices_chance(Choices *choices, unsigned percent) {
  bool drawn = choices->source != CHOICES_WALK && (255 - next_byte(choices)) * 100 < percent * 255;
  return depart(choices, drawn, 2, true);
}
