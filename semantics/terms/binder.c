#include "semantics/terms/binder.h"

#include <string.h>

// A binder's `detail`. Its last operand is a constant that holds its slots.
typedef union {
  struct {
    unsigned state_count : 6, chosen : 6, kind : 6, code : 6, format : 5, fuses : 1, unused : 2;
  };
  uint32_t detail;
} Shape;

uint64_t binder_slots(Term term) { return (uint64_t)term->operands[term->count - 1]->bits; }

static unsigned step_count(const Binder *binder) { return MAX(binder->state_count, 1); }

Binder binder_open(Term term) {
  Shape shape = {.detail = term->detail};
  Binder binder = {.state_count = shape.state_count, .chosen = shape.chosen};
  binder.combiner = (Combiner){
      shape.kind,
      {{.code = shape.code, .format = shape.format, .freedom = shape.fuses ? FAST_CONTRACT : 0}}};
  binder.starts = term->operands;
  binder.steps = binder.starts + step_count(&binder);
  binder.sizes = binder.steps + step_count(&binder);
  binder.rank = term->count - 1 - 2 * step_count(&binder);
  unsigned count = 0;
  for (uint64_t rest = binder_slots(term); rest; rest &= rest - 1)
    binder.slots[count++] = __builtin_ctzll(rest);
  return binder;
}

static uint64_t mask_of(const Binder *binder) {
  uint64_t mask = 0;
  for (unsigned i = 0; i < binder->rank + binder->state_count; i++)
    mask |= (uint64_t)1 << binder->slots[i];
  return mask;
}

Term binder_instance(Terms *terms, const Binder *binder, unsigned step, const Term *values) {
  uint64_t mask = mask_of(binder);
  Term ordered[BINDER_MOST_VARIABLES];
  for (unsigned i = 0; i < binder->rank + binder->state_count; i++)
    ordered[__builtin_popcountll(mask & (uint64_t)bits_ones(binder->slots[i]))] = values[i];
  return term_substitute(terms, binder->steps[step], mask, ordered);
}

Term combiner_apply(Terms *terms, Combiner combiner, Term left, Term right) {
  if (combiner.kind != TERM_FLOAT)
    return term_binary(terms, combiner.kind, left, right);
  return float_binary(terms, combiner.operation.code, combiner.operation.format, left, right);
}

Term combiner_identity(Terms *terms, Combiner combiner, unsigned width) {
  if (combiner.kind != TERM_FLOAT)
    return term_identity(terms, combiner.kind, width);
  Term identity = float_identity(terms, combiner.operation.code, combiner.operation.format);
  if (!identity)
    terms_fail(terms, "a reduction has no neutral element in its float format");
  return identity;
}

// Gives the variables their canonical slots, and makes the node.
static Term make_node(Terms *terms, const Binder *binder) {
  unsigned steps = step_count(binder), count = 0;
  uint64_t used = 0, mask = mask_of(binder), chosen_slots = 0;
  for (unsigned i = 0; i < steps; i++)
    used |= binder->starts[i]->free | (binder->steps[i]->free & ~mask);
  for (unsigned d = 0; d < binder->rank; d++)
    used |= binder->sizes[d]->free;
  Term variables[BINDER_MOST_VARIABLES], operands[2 * BINDER_MOST_VARIABLES + 3];
  for (unsigned i = 0; i < binder->rank + binder->state_count; i++) {
    uint64_t open = ~(used | chosen_slots);
    unsigned slot = open ? __builtin_ctzll(open) : TERM_SLOT_COUNT;
    variables[i] = i < binder->rank
                       ? term_variable(terms, slot, WIDTH_INTEGER, binder->sizes[i]->high - 1)
                       : term_variable(terms, slot, binder->starts[i - binder->rank]->width, 0);
    chosen_slots |= (uint64_t)1 << slot;
  }
  for (unsigned i = 0; i < steps; i++)
    operands[count++] = binder->starts[i];
  for (unsigned i = 0; i < steps; i++)
    operands[count++] = binder_instance(terms, binder, i, variables);
  for (unsigned d = 0; d < binder->rank; d++)
    operands[count++] = binder->sizes[d];
  operands[count++] = term_constant(terms, 64, chosen_slots);
  FloatOperation operation = binder->combiner.operation;
  Shape shape = {{binder->state_count, binder->chosen, binder->combiner.kind, operation.code,
                  operation.format, operation.freedom != 0, 0}};
  unsigned width = binder->starts[binder->chosen]->width;
  Term term = term_node(terms, binder->state_count ? TERM_FOLD : TERM_REDUCE, width, shape.detail,
                        count, operands);
  return terms->source && !term->free ? term_constant(terms, width, term_evaluate(terms, term))
                                      : term;
}

static bool is_idempotent(Combiner combiner) {
  return combiner.kind == TERM_FLOAT ? combiner.operation.code > FLOAT_MULTIPLY
                                     : combiner.kind < TERM_XOR || combiner.kind > TERM_MULTIPLY;
}

Term combine_floats(Terms *terms, Combiner combiner, unsigned count, const Term *operands) {
  OrderWatch watch = {0};
  unsigned constants = 0;
  for (; constants < count && term_is_constant(operands[constants]); constants++)
    order_watch_add(&watch, combiner.operation, operands[constants]->bits);
  if (constants == count && !order_watch_matters(&watch, combiner.operation)) {
    Term result = operands[0];
    for (unsigned i = 1; i < count; i++)
      result = combiner_apply(terms, combiner, result, operands[i]);
    return result;
  }
  bool may_fuse =
      combiner.operation.freedom && count == 2 && term_is_float(operands[1], FLOAT_MULTIPLY);
  if (count > 2 || may_fuse)
    return term_node(terms, TERM_COMBINE, operands[0]->width, combiner.operation.detail, count,
                     operands);
  return count == 1 ? operands[0] : combiner_apply(terms, combiner, operands[0], operands[1]);
}

static Term close_reduction(Terms *terms, const Binder *binder) {
  Combiner combiner = binder->combiner;
  Term start = binder->starts[0], body = binder->steps[0], occupied = terms->yes;
  Term identity = combiner_identity(terms, combiner, body->width);
  if (body == identity)
    return start;
  Binder kept = *binder;
  Term sizes[BINDER_MOST_VARIABLES];
  kept.rank = 0;
  kept.sizes = sizes;
  kept.steps = &body;
  for (unsigned d = 0; d < binder->rank; d++) {
    uint64_t slot = (uint64_t)1 << binder->slots[d];
    if (binder->sizes[d]->high <= 1)
      body = term_substitute(terms, body, slot, &terms->zero);
    if (binder->sizes[d]->high <= 1 || (is_idempotent(combiner) && !(body->free & slot))) {
      occupied = term_and(terms, occupied, term_less(terms, terms->zero, binder->sizes[d]));
    } else {
      kept.slots[kept.rank] = binder->slots[d];
      sizes[kept.rank++] = binder->sizes[d];
    }
  }
  Term result = start;
  if (occupied == terms->no)
    return start;
  if (combiner.kind != TERM_FLOAT) {
    kept.starts = &identity;
    result = combiner_apply(terms, combiner, start, kept.rank ? make_node(terms, &kept) : body);
  } else if (kept.rank) {
    result = make_node(terms, &kept);
  } else {
    result = terms->source ? combiner_apply(terms, combiner, start, body)
                           : combine_floats(terms, combiner, 2, (Term[]){start, body});
  }
  return term_if(terms, occupied, result, start);
}

static bool uses_states(const Binder *binder, Term step) {
  for (unsigned i = 0; i < binder->state_count; i++)
    if (step->free >> binder->slots[binder->rank + i] & 1)
      return true;
  return false;
}

// A step that overwrites its state counts only at the last position.
static Term last_step(Terms *terms, const Binder *binder) {
  Term values[BINDER_MOST_VARIABLES], occupied = terms->yes;
  for (unsigned d = 0; d < binder->rank; d++) {
    values[d] = term_offset(terms, binder->sizes[d], -1);
    occupied = term_and(terms, occupied, term_is_natural(terms, values[d]));
  }
  memcpy(values + binder->rank, binder->starts, binder->state_count * sizeof(Term));
  if (occupied == terms->no)
    return binder->starts[binder->chosen];
  return term_if(terms, occupied, binder_instance(terms, binder, binder->chosen, values),
                 binder->starts[binder->chosen]);
}

// Keeps only the states that the chosen one depends on.
static Term close_fold(Terms *terms, const Binder *binder) {
  const uint8_t *state_slots = binder->slots + binder->rank;
  if (!uses_states(binder, binder->steps[binder->chosen]))
    return last_step(terms, binder);
  uint64_t needed = (uint64_t)1 << state_slots[binder->chosen], earlier = 0;
  while (needed != earlier) {
    earlier = needed;
    for (unsigned i = 0; i < binder->state_count; i++)
      if (needed >> state_slots[i] & 1)
        needed |= binder->steps[i]->free;
  }
  Term starts[BINDER_MOST_VARIABLES], steps[BINDER_MOST_VARIABLES], sizes[BINDER_MOST_VARIABLES];
  Binder kept = {.starts = starts, .steps = steps, .sizes = sizes};
  uint64_t units = 0;
  for (unsigned d = 0; d < binder->rank; d++) {
    if (binder->sizes[d] == terms->one) {
      units |= (uint64_t)1 << binder->slots[d];
      continue;
    }
    kept.slots[kept.rank] = binder->slots[d];
    sizes[kept.rank++] = binder->sizes[d];
  }
  Term zeros[BINDER_MOST_VARIABLES];
  for (unsigned d = 0; d < binder->rank; d++)
    zeros[d] = terms->zero;
  for (unsigned i = 0; i < binder->state_count; i++) {
    if (!(needed >> state_slots[i] & 1))
      continue;
    if (i == binder->chosen)
      kept.chosen = kept.state_count;
    kept.slots[kept.rank + kept.state_count] = state_slots[i];
    starts[kept.state_count] = binder->starts[i];
    steps[kept.state_count++] = term_substitute(terms, binder->steps[i], units, zeros);
  }
  return kept.rank ? make_node(terms, &kept) : binder_instance(terms, &kept, kept.chosen, starts);
}

Term binder_close(Terms *terms, const Binder *binder) {
  return binder->state_count ? close_fold(terms, binder) : close_reduction(terms, binder);
}

Term binder_expand(Terms *terms, Term term, unsigned limit) {
  Binder binder = binder_open(term);
  Wide most[BINDER_MOST_VARIABLES], position[BINDER_MOST_VARIABLES] = {0}, total = 1;
  for (unsigned d = 0; d < binder.rank; d++) {
    most[d] = MAX(binder.sizes[d]->high, 1);
    if (most[d] > limit || (total *= most[d]) > limit)
      return NULL;
  }
  Term values[BINDER_MOST_VARIABLES], next[BINDER_MOST_VARIABLES];
  Term *states = values + binder.rank, *parts = TERMS_NEW(terms, Term, total + 1);
  memcpy(states, binder.starts, binder.state_count * sizeof(Term));
  unsigned count = 0;
  parts[count++] = binder.starts[0];
  do {
    Term active = terms->yes;
    for (unsigned d = 0; d < binder.rank; d++) {
      values[d] = term_integer(terms, position[d]);
      active = term_and(terms, active, term_less(terms, values[d], binder.sizes[d]));
    }
    for (unsigned i = 0; i < binder.state_count; i++)
      next[i] = term_if(terms, active, binder_instance(terms, &binder, i, values), states[i]);
    memcpy(states, next, binder.state_count * sizeof(Term));
    if (!binder.state_count) {
      Term identity = combiner_identity(terms, binder.combiner, term->width);
      parts[count] = term_if(terms, active, binder_instance(terms, &binder, 0, values), identity);
      count += parts[count] != identity;
    }
  } while (position_advance(binder.rank, most, position));
  if (binder.state_count)
    return states[binder.chosen];
  if (binder.combiner.kind == TERM_FLOAT && !is_idempotent(binder.combiner)) {
    bool idle = count > 1 && parts[0] == combiner_identity(terms, binder.combiner, term->width);
    return combine_floats(terms, binder.combiner, count - idle, parts + idle);
  }
  for (unsigned i = 1; i < count; i++)
    parts[0] = combiner_apply(terms, binder.combiner, parts[0], parts[i]);
  return parts[0];
}
