// There are far more large programs than small ones, so the walk needs a pull towards the cheap: it
// moves to a dearer neighbour only now and then. No choice is ever closed to it.
#include "fuzz/visit.h"

#include "semantics/terms/term.h"

enum { NUDGE_TRIES = 64, SETBACK = 3, MOST_SETBACK = 15 };

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size) {
  uint64_t hash = hash_mix(seed, size), word;
  for (; size >= sizeof word; size -= sizeof word, bytes = (const char *)bytes + sizeof word) {
    memcpy(&word, bytes, sizeof word);
    hash = hash_mix(hash, word);
  }
  word = 0;
  memcpy(&word, bytes, size);
  return hash_mix(hash, word);
}

void draft_write(Draft *draft, const Plan *plan, const Target *target) {
  Input *input = &draft->input;
  Choices choices = choices_from_bytes(input->choices, sizeof input->choices);
  choices.log = &draft->log;
  draft->log.count = 0;
  draft->program = input_write(input, plan, &choices);
  draft->size = INPUT_HEADER_SIZE + choices_bytes_used(&choices);
  memset((char *)input + draft->size, 0, sizeof *input - draft->size);
  draft->hash = hash_bytes((uint64_t)target->index << 16 | input->order << 8 | input->veto,
                           draft->program->text, draft->program->length);
}

// The bytes beyond the draft's stay as they are.
static void move_to(Visit *visit, const Draft *draft, unsigned steps) {
  Draft *here = &visit->here;
  memcpy(&here->input, &draft->input, draft->input.seed ? sizeof(Input) : draft->size);
  here->size = draft->size;
  here->log.count = draft->log.count;
  memcpy(here->log.reads, draft->log.reads, draft->log.count * sizeof(ChoiceRead));
  visit->length = draft->program->length;
  visit->firing.steps = steps;
}

void visit_begin(Visit *visit, const Draft *member, Firing firing, GRand *random) {
  visit->firing = firing;
  move_to(visit, member, firing.steps);
  input_extend(&visit->here.input, member->size, random);
}

// Choices that stand at one place and have the same options are most likely the same choice.
static uint8_t *find_setback(Visit *visit, uint64_t subject, const ChoiceRead *read) {
  uint64_t choice = (uint64_t)read->position << 32 | (uint64_t)read->options << 16 | read->first;
  return &visit->setbacks[hash_mix(subject, choice) >> (64 - VISIT_SETBACK_BITS)];
}

bool visit_nudge(Visit *visit, Input *input, GRand *random) {
  const ChoiceLog *log = &visit->here.log;
  uint64_t subject = visit->firing.subject ? g_str_hash(visit->firing.subject) : 0;
  for (unsigned tries = 0; log->count && tries < NUDGE_TRIES; tries++) {
    uint32_t ticket = g_rand_int(random);
    const ChoiceRead *read = &log->reads[(ticket >> 16) % log->count];
    uint8_t byte = ticket, luck = ticket >> 8, *setback = find_setback(visit, subject, read);
    if (!choice_is_changed_by(read, byte) || luck % (1 + *setback))
      continue;
    input->choices[read->position] = byte;
    visit->last_nudge = setback;
    return true;
  }
  return false;
}

void visit_propose(Visit *visit, Input *input, bool is_nudge, const Plan *plan,
                   const Target *target, GRand *random) {
  *input = visit->here.input;
  visit->last_nudge = NULL;
  if (!is_nudge || !visit_nudge(visit, input, random))
    input_mutate(input, visit->here.size, plan, target, random);
}

static double cost_of(size_t length, unsigned steps) { return (double)length * (2 + steps); }

double visit_cost(const Visit *visit) { return cost_of(visit->length, visit->firing.steps); }

void visit_rate_nudge(uint8_t *setback, bool is_kept) {
  if (setback)
    *setback = is_kept ? *setback / 2 : MIN(*setback + SETBACK, MOST_SETBACK);
}

void visit_follow(Visit *visit, const Draft *neighbour, Firing firing, GRand *random) {
  const char *wanted = visit->firing.subject;
  bool is_kept = firing.subject && (firing.subject == wanted || !wanted);
  if (wanted)
    visit_rate_nudge(visit->last_nudge, is_kept);
  double ratio = visit_cost(visit) / cost_of(neighbour->program->length, firing.steps);
  if (is_kept && (ratio >= 1 || g_rand_double(random) < ratio * ratio * ratio * ratio))
    move_to(visit, neighbour, firing.steps);
}
