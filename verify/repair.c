#include "verify/repair.h"

enum { MOST_CONDITIONS = 128, MOST_PARTS = 24, MOST_ROUNDS = 24, MOST_REPAIR_WORK = 200 * 1000 };

typedef struct {
  Term term;
  bool wanted;
} Condition;

typedef struct {
  Terms *terms;
  const Run *run;
  World *world;
  uint64_t random;
  unsigned count;
  Condition conditions[MOST_CONDITIONS];
  bool is_mended;
} Repair;

// The inputs of a condition that have no operands, and the integers that it compares with zero.
typedef struct {
  unsigned input_count, atom_count;
  Term inputs[MOST_PARTS], atoms[MOST_PARTS];
  Map seen;
} Parts;

static void add_condition(Repair *repair, Term term, bool wanted) {
  if (term_is_negation(term)) {
    add_condition(repair, term->operands[0], !wanted);
  } else if (term->kind == (wanted ? TERM_AND : TERM_OR) && term->depth < TERM_MAXIMUM_DEPTH &&
             repair->count < MOST_CONDITIONS) {
    terms_spend(repair->terms, 1);
    add_condition(repair, term->operands[0], wanted);
    add_condition(repair, term->operands[1], wanted);
  } else if (!term_is(term, wanted) && repair->count < MOST_CONDITIONS) {
    for (unsigned i = 0; i < repair->count; i++)
      if (repair->conditions[i].term == term)
        return;
    repair->conditions[repair->count++] = (Condition){term, wanted};
  }
}

static void find_parts(Terms *terms, Parts *parts, Term term) {
  if (term_is_constant(term) || map_find(&parts->seen, term))
    return;
  terms_check_depth(terms, term);
  map_set(terms, &parts->seen, term, term);
  InputType type = term_input_type(term);
  if (term->kind == TERM_INPUT && !term->count && !format_is_float(type.format) &&
      parts->input_count < MOST_PARTS)
    parts->inputs[parts->input_count++] = term;
  if ((term->kind == TERM_IS_ZERO || term->kind == TERM_IS_NATURAL) && !term->free &&
      parts->atom_count < MOST_PARTS)
    parts->atoms[parts->atom_count++] = term->operands[0];
  for (unsigned i = 0; i < term->count; i++)
    find_parts(terms, parts, term->operands[i]);
}

static void assign(Repair *repair, Term input, Wide value) {
  InputType type = term_input_type(input);
  world_set(repair->world, &type, 0, NULL, (Bits)value);
  terms_set_variable(repair->terms, 0, 0);
}

static bool is_broken(Repair *repair, unsigned index) {
  return term_evaluate(repair->terms, repair->conditions[index].term) !=
         repair->conditions[index].wanted;
}

typedef struct {
  Term input;
  Wide value;
  uint64_t cost;
} Move;

static void consider(Repair *repair, Move *best, unsigned broken, Term input, Wide value) {
  if (input->width == WIDTH_INTEGER && (value < input->low || value > input->high))
    return;
  assign(repair, input, value);
  uint64_t cost = is_broken(repair, broken) ? 64 : 0;
  for (unsigned i = 0; i < repair->count && cost < 64; i++)
    cost += 8 * is_broken(repair, i);
  // Empty tensors mend much and show little, and huge ones are slow.
  bool is_size = ((InputKey){.key = term_input_type(input).key}).role == ROLE_SIZE;
  repair->random = hash_mix(repair->random, 1);
  cost += (is_size && value < 2 ? 12 - 9 * (uint64_t)value : 0) + (ABS(value) > 1 << 20 ? 20 : 0) +
          repair->random % 7;
  if (!best->input || cost < best->cost)
    *best = (Move){input, value, cost};
}

static void consider_input(Repair *repair, Move *best, unsigned broken, const Parts *parts,
                           Term input) {
  Terms *terms = repair->terms;
  Wide old = (Wide)term_evaluate(terms, input), here[MOST_PARTS], slopes[MOST_PARTS];
  for (unsigned i = 0; i < parts->atom_count; i++)
    here[i] = (Wide)term_evaluate(terms, parts->atoms[i]);
  assign(repair, input, old + 1);
  for (unsigned i = 0; i < parts->atom_count; i++)
    if (__builtin_sub_overflow((Wide)term_evaluate(terms, parts->atoms[i]), here[i], &slopes[i]) ||
        here[i] != (int64_t)here[i] || old != (int64_t)old)
      slopes[i] = 0;
  for (unsigned i = 0; i < parts->atom_count; i++)
    for (int step = -1; slopes[i] && step <= 1; step++)
      consider(repair, best, broken, input, old - here[i] / slopes[i] + step);
  for (Wide value = 0; value <= 3; value++)
    consider(repair, best, broken, input, value);
  assign(repair, input, old);
}

static void search(void *data) {
  Repair *repair = data;
  add_condition(repair, repair->run->facts, true);
  add_condition(repair, repair->run->strained, false);
  for (const Hazard *hazard = repair->run->hazards; hazard; hazard = hazard->earlier)
    add_condition(repair, hazard->condition, false);
  for (unsigned round = 0; round < MOST_ROUNDS; round++) {
    unsigned broken = repair->count;
    for (unsigned i = 0; i < repair->count && broken == repair->count; i++)
      broken =
          is_broken(repair, (i + round) % repair->count) ? (i + round) % repair->count : broken;
    if ((repair->is_mended = broken == repair->count))
      return;
    Parts parts = {0};
    find_parts(repair->terms, &parts, repair->conditions[broken].term);
    Move best = {0};
    for (unsigned i = 0; i < parts.input_count; i++)
      consider_input(repair, &best, broken, &parts, parts.inputs[i]);
    if (!best.input)
      return;
    assign(repair, best.input, best.value);
  }
}

bool repair_world(const Run *run, World *world) {
  Terms *terms = run->terms;
  Repair repair = {terms, run, world, world->seed};
  int64_t fuel = terms->fuel;
  terms->fuel = MOST_REPAIR_WORK;
  terms->source = world_read;
  terms->source_data = world;
  terms_set_variable(terms, 0, 0);
  terms_attempt(terms, search, &repair);
  terms->source = NULL;
  terms->fuel = fuel;
  return repair.is_mended;
}
