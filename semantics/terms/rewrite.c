// Terms made from terms: substitution, and passes over a whole graph.
#include <string.h>

#include "semantics/terms/binder.h"

static bool is_binder(Term term) { return term->kind == TERM_REDUCE || term->kind == TERM_FOLD; }

Term term_rebuild(Terms *terms, Term term, const Term *operands) {
  if (memcmp(operands, term->operands, term->count * sizeof(Term)) == 0)
    return term;
  switch (term->kind) {
  case TERM_INPUT: {
    InputType type = term_input_type(term);
    return term_input(terms, &type, term->count, operands);
  }
  case TERM_IF:
    return term_if(terms, operands[0], operands[1], operands[2]);
  case TERM_LIST:
    return term_list(terms, term->count, operands);
  case TERM_PICK:
    return term_pick(terms, operands[0], operands[1]);
  case TERM_RESIZE:
    return term_resize(terms, operands[0], term->width, term->detail);
  case TERM_OVERFLOWS:
    return term_overflows(terms, TERM_MULTIPLY, operands[0], operands[1], term->detail);
  case TERM_SUM:
    return term_sum(terms, term->count, operands);
  case TERM_PRODUCT: {
    Term product = operands[0];
    for (unsigned i = 1; i < term->count; i++)
      product = term_multiply(terms, product, operands[i]);
    return product;
  }
  case TERM_QUOTIENT:
    return term_quotient(terms, operands[0], operands[1]);
  case TERM_MODULO:
    return term_modulo(terms, operands[0], operands[1]);
  case TERM_MINIMUM:
    return term_minimum(terms, operands[0], operands[1]);
  case TERM_IS_ZERO:
    return term_is_zero(terms, operands[0]);
  case TERM_IS_NATURAL:
    return term_is_natural(terms, operands[0]);
  case TERM_TO_BITS:
    return term_to_bits(terms, operands[0], term->width);
  case TERM_FROM_BITS:
    return term_from_bits(terms, operands[0], term->detail);
  case TERM_FLOAT:
    return float_apply(terms, float_operation(term), term->width, term->count, operands);
  case TERM_COMBINE:
    return combine_floats(terms, (Combiner){TERM_FLOAT, float_operation(term)}, term->count,
                          operands);
  case TERM_COORDINATE:
    return term_node(terms, term->kind, term->width, term->detail, term->count, operands);
  default:
    return term_binary(terms, term->kind, operands[0], operands[1]);
  }
}

typedef struct {
  Terms *terms;
  uint64_t slots;
  const Term *values;
  uint32_t stamp;
} Substitution;

static Term value_of(const Substitution *substitution, unsigned slot) {
  return substitution
      ->values[__builtin_popcountll(substitution->slots & (uint64_t)bits_ones(slot))];
}

static Term substitute(const Substitution *substitution, Term term);

// Moves the binder's own variables out of the way of those that the new values bring in.
static Term substitute_binder(const Substitution *outer, Term term) {
  Terms *terms = outer->terms;
  Binder old = binder_open(term), new = old;
  unsigned steps = MAX(old.state_count, 1), count = 0;
  uint64_t replaced = outer->slots & term->free, used = term->free & ~replaced;
  Term *by_slot = TERMS_NEW(terms, Term, TERM_SLOT_COUNT);
  Term *parts = TERMS_NEW(terms, Term, term->count);
  for (uint64_t rest = replaced; rest; rest &= rest - 1) {
    unsigned slot = __builtin_ctzll(rest);
    used |= (by_slot[slot] = value_of(outer, slot))->free;
  }
  new.starts = parts;
  new.steps = parts + steps;
  new.sizes = parts + 2 * steps;
  for (unsigned i = 0; i < steps; i++)
    parts[i] = substitute(outer, old.starts[i]);
  for (unsigned d = 0; d < old.rank; d++)
    parts[2 * steps + d] = substitute(outer, old.sizes[d]);
  for (unsigned i = 0; i < old.rank + old.state_count; i++) {
    unsigned slot = ~used ? __builtin_ctzll(~used) : TERM_SLOT_COUNT;
    by_slot[old.slots[i]] = i < old.rank
                                ? term_variable(terms, slot, WIDTH_INTEGER, new.sizes[i]->high - 1)
                                : term_variable(terms, slot, old.starts[i - old.rank]->width, 0);
    new.slots[i] = slot;
    used |= (uint64_t)1 << slot;
  }
  for (unsigned slot = 0; slot < TERM_SLOT_COUNT; slot++)
    if (by_slot[slot])
      by_slot[count++] = by_slot[slot];
  Substitution inner = {terms, replaced | binder_slots(term), by_slot, ++terms->last_rewrite};
  for (unsigned i = 0; i < steps; i++)
    parts[steps + i] = substitute(&inner, old.steps[i]);
  return binder_close(terms, &new);
}

static Term substitute_node(const Substitution *substitution, Term term) {
  Terms *terms = substitution->terms;
  const Term *old = term->operands;
  if (is_binder(term))
    return substitute_binder(substitution, term);
  // Only the chosen part of a choice is needed, which keeps reading one element cheap.
  if (term->kind == TERM_IF || term->kind == TERM_PICK) {
    Term choice = substitute(substitution, old[term->kind == TERM_PICK]);
    if (term_is_constant(choice))
      return substitute(substitution, term->kind == TERM_PICK ? term_pick(terms, old[0], choice)
                                                              : old[choice->bits ? 1 : 2]);
  }
  Term few[8], *operands = term->count <= 8 ? few : TERMS_NEW(terms, Term, term->count);
  for (unsigned i = 0; i < term->count; i++)
    operands[i] = substitute(substitution, old[i]);
  return term_rebuild(terms, term, operands);
}

static Term substitute(const Substitution *substitution, Term term) {
  if (!(term->free & substitution->slots))
    return term;
  if (term->kind == TERM_VARIABLE)
    return value_of(substitution, term->detail);
  if (term->rewritten_at != substitution->stamp) {
    terms_spend(substitution->terms, 1);
    term->rewritten = substitute_node(substitution, term);
    term->rewritten_at = substitution->stamp;
  }
  return term->rewritten;
}

Term term_substitute(Terms *terms, Term term, uint64_t slots, const Term *values) {
  if (!(term->free & slots))
    return term;
  terms_check_depth(terms, term);
  return substitute(&(Substitution){terms, slots, values, ++terms->last_rewrite}, term);
}

Term term_map(TermMap *map, Term term) {
  Terms *terms = map->terms;
  if (!map->stamp)
    map->stamp = ++terms->last_rewrite;
  if (term_is_constant(term))
    return term;
  if (term->rewritten_at == map->stamp)
    return term->rewritten;
  terms_check_depth(terms, term);
  terms_spend(terms, 1);
  Term result = map->before ? map->before(map->data, term) : term;
  if (result == term && term->count && !is_binder(term)) {
    Term few[8], *operands = term->count <= 8 ? few : TERMS_NEW(terms, Term, term->count);
    for (unsigned i = 0; i < term->count; i++)
      operands[i] = term_map(map, term->operands[i]);
    result = term_rebuild(terms, term, operands);
  }
  term->rewritten = map->visit(map->data, result);
  term->rewritten_at = map->stamp;
  return term->rewritten;
}
