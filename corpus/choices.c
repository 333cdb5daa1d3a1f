// The three sources of choices. A walk is an odometer over the choices of the last run: it replays
// a prefix, takes the next option at its end, and takes option 0 from there on.
#include "corpus/choices.h"

#include <assert.h>
#include <glib.h>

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

// The bytes of a number, the lower first.
typedef struct {
  unsigned count, bytes[2];
  size_t positions[2];
} Digits;

static void read_digit(Choices *choices, Digits *digits) {
  digits->bytes[digits->count] = next_byte(choices);
  digits->positions[digits->count++] = choices->record.next - 1;
}

// The number that the bytes or the seed choose; for a plain walk, which has neither, 0.
static unsigned draw_below(Choices *choices, unsigned options, Digits *digits) {
  assert(options >= 1 && options <= UINT16_MAX);
  if (options == 1 || choices->source == CHOICES_WALK)
    return 0;
  read_digit(choices, digits);
  // One byte would favour the early options of a long menu.
  if (options > 64)
    read_digit(choices, digits);
  return (digits->bytes[0] | digits->bytes[1] << 8) % options;
}

// The `count` numbers from `first` on have the outcome that was chosen.
static void log_choice(Choices *choices, const Digits *digits, unsigned options, unsigned first,
                       unsigned count) {
  ChoiceLog *log = choices->log;
  // The lower byte alone reaches every number of a menu of 256.
  for (unsigned i = 0; log && count < options && i < MIN(digits->count, 1U + (options > 256)); i++)
    if (digits->positions[i] < MIN(choices->size, G_N_ELEMENTS(log->reads)))
      log->reads[log->count++] =
          (ChoiceRead){.position = digits->positions[i],
                       .scale = i ? 256 : 1,
                       .offset = i ? digits->bytes[0] : digits->bytes[1] << 8,
                       .options = options,
                       .first = first,
                       .count = count};
}

bool choice_is_changed_by(const ChoiceRead *read, uint8_t byte) {
  return (unsigned)(byte * read->scale + read->offset) % read->options - read->first >= read->count;
}

static unsigned number_below(Choices *choices, unsigned options) {
  Digits digits = {0};
  unsigned number = draw_below(choices, options, &digits);
  log_choice(choices, &digits, options, number, 1);
  return number;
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
  Digits digits = {0};
  unsigned first = 0;
  for (unsigned ticket = draw_below(choices, total, &digits); ticket >= first + weights[index];)
    first += weights[index++];
  log_choice(choices, &digits, total, first, weights[index]);
  for (unsigned onward = depart(choices, 0, possible, true); onward; onward -= weights[index] != 0)
    index = (index + 1) % options;
  return index;
}

bool choices_chance(Choices *choices, unsigned percent) {
  if (choices->source == CHOICES_WALK)
    return depart(choices, false, 2, true);
  Digits digits = {0};
  read_digit(choices, &digits);
  unsigned lucky = MIN(256, (percent * 255 + 99) / 100), plain = 256 - lucky;
  bool drawn = digits.bytes[0] >= plain;
  log_choice(choices, &digits, 256, drawn ? plain : 0, drawn ? lucky : plain);
  return depart(choices, drawn, 2, true);
}
