#include <string.h>

#include "semantics/run.h"

// An element term above a weight is listed if the value has at most this many elements.
enum { HEAVY = 400, HEAVY_COUNT = 1 << 10, VERY_HEAVY = 1 << 14, VERY_HEAVY_COUNT = 1 << 18 };

Scalar scalar_defined(Terms *terms, Term value) { return (Scalar){value, terms->no}; }

Scalar scalar_poison(Terms *terms, Element type) {
  return (Scalar){term_constant(terms, type.width, 0), terms->yes};
}

Scalar scalar_choose(Terms *terms, Term condition, Scalar yes, Scalar no) {
  // The value beneath poison is of no account.
  Term value = yes.poison == terms->yes  ? no.value
               : no.poison == terms->yes ? yes.value
                                         : term_if(terms, condition, yes.value, no.value);
  return (Scalar){value, term_if(terms, condition, yes.poison, no.poison)};
}

Scalar scalar_input(Run *run, InputKey key, Element type, unsigned count, const Term *at) {
  Terms *terms = run->terms;
  InputType input = {key.key, type.width, type.format};
  if (type.format == FORMAT_INDEX) {
    Wide bound = key.role == ROLE_STATE ? 0 : run->options.size_bound;
    run->has_unbounded_inputs = true;
    input.width = WIDTH_INTEGER;
    input.high = bound ? bound : run_index_limit(run);
    input.low = bound ? -bound : -input.high - 1;
    run_reads(run, READING_INDEX_64);
  }
  Term value = term_input(terms, &input, count, at);
  if (type.format == FORMAT_INDEX)
    value = term_to_bits(terms, value, type.width);
  if (!run_reads(run, READING_POISON_INPUT))
    return scalar_defined(terms, value);
  key.is_poison = true;
  return (Scalar){value, term_input(terms, &(InputType){key.key, 1}, count, at)};
}

Scalar scalar_uninitialised(Run *run, Element type) {
  if (run_reads(run, READING_EMPTY_IS_POISON))
    return scalar_poison(run->terms, type);
  InputType input = {(InputKey){{.role = ROLE_FRESH}}.key, type.width};
  return scalar_defined(run->terms, term_input(run->terms, &input, 0, NULL));
}

Value *value_new(Run *run, ValueKind kind, Element type, unsigned rank, const Term *sizes) {
  Value *value = terms_allocate(run->terms, sizeof *value + rank * sizeof(Term));
  *value = (Value){kind, type, rank, .first_slot = run->slot_count, .spoiled = run->terms->no};
  if (rank)
    memcpy(value->sizes, sizes, rank * sizeof(Term));
  return value;
}

Value *value_copy(Run *run, const Value *value) {
  size_t size = sizeof *value + value->rank * sizeof(Term);
  return memcpy(terms_allocate(run->terms, size), value, size);
}

Value *value_scalar(Run *run, Element type, Scalar scalar) {
  Value *value = value_new(run, VALUE_SCALAR, type, 0, NULL);
  value->element = scalar;
  return value;
}

Value *value_index(Run *run, Term integer) {
  Terms *terms = run->terms;
  Term bits = term_to_bits(terms, integer, terms->index_width);
  Value *value = value_scalar(run, run_index_type(run), scalar_defined(terms, bits));
  value->integer = term_is_constant(integer) ? NULL : integer;
  return value;
}

Term value_integer(Terms *terms, const Value *value) {
  return value->integer ? value->integer : term_from_bits(terms, value->element.value, true);
}

Value *value_poison(Run *run, const Shape *shape) {
  Terms *terms = run->terms;
  Value *value = value_new(run, shape->kind, shape->type, shape->rank, shape->sizes);
  value->lane_rank = shape->lane_rank;
  value->element = scalar_poison(terms, shape->type);
  value->spoiled = term_truth(terms, shape->kind == VALUE_MEMREF || shape->is_unranked);
  View *view = shape->kind == VALUE_MEMREF ? TERMS_NEW(terms, View, 1) : NULL;
  if ((value->view = view))
    *view = (View){term_integer(terms, -1), terms->zero, terms->zero, terms->yes, terms->no};
  for (unsigned d = 0; d < shape->rank; d++) {
    if (view)
      view->strides[d] = terms->zero;
    if (!shape->sizes[d]) {
      value->sizes[d] = terms->zero;
      value->spoiled = terms->yes;
    }
  }
  return value;
}

Scalar value_at(Run *run, const Value *value, const Term *position) {
  uint64_t slots = value->rank ? (uint64_t)bits_ones(value->rank) << value->first_slot : 0;
  bool in_place = true;
  for (unsigned d = 0; d < value->rank && in_place; d++)
    in_place = value->sizes[d]->high <= 1 || (position[d]->kind == TERM_VARIABLE &&
                                              position[d]->detail == value->first_slot + d &&
                                              position[d]->high == value->sizes[d]->high - 1);
  // A dimension that a cast made small may still have its variable, which must not stay free.
  for (unsigned d = 0; d < value->rank && in_place; d++)
    in_place =
        value->sizes[d]->high > 1 ||
        !((value->element.value->free | value->element.poison->free) >> (value->first_slot + d) &
          1);
  if (in_place)
    return value->element;
  Term poison = term_substitute(run->terms, value->element.poison, slots, position);
  return (Scalar){term_substitute(run->terms, value->element.value, slots, position), poison};
}

void value_evaluate(Run *run, const Value *value, const Wide *position, Bits *bits, bool *poison) {
  for (unsigned d = 0; d < value->rank; d++)
    terms_set_variable(run->terms, value->first_slot + d, (Bits)position[d]);
  *poison = term_evaluate(run->terms, value->element.poison);
  *bits = *poison ? 0 : term_evaluate(run->terms, value->element.value);
}

Value *value_listed(Run *run, ValueKind kind, Element type, unsigned rank, const Term *sizes,
                    unsigned count, const Term *values, const Term *poisons) {
  Terms *terms = run->terms;
  Domain domain;
  domain_open(run, &domain, rank, sizes);
  Scalar element = scalar_poison(terms, type);
  if (count) {
    Term flat = position_flatten(terms, rank, sizes, domain.index);
    element.value = term_pick(terms, term_list(terms, count, values), flat);
    element.poison = poisons ? term_pick(terms, term_list(terms, count, poisons), flat) : terms->no;
  }
  return domain_finish(run, &domain, kind, type, element);
}

// Splits both shapes into the shortest runs of dimensions that hold equally many elements.
static void reshape_position(Terms *terms, const Value *from, const Domain *to, Term *position) {
  unsigned source = 0, target = 0;
  while (source < from->rank) {
    unsigned source_end = source + 1, target_end = MIN(target + 1, to->rank);
    for (;;) {
      Term old = sizes_product(terms, source_end - source, from->sizes + source);
      Term new = sizes_product(terms, target_end - target, to->sizes + target);
      bool old_is_open = source_end < from->rank, new_is_open = target_end < to->rank;
      if ((old == new && old_is_open) || (!old_is_open && !new_is_open))
        break;
      bool grows_old = old_is_open && (!new_is_open || old->high <= new->high);
      source_end += grows_old;
      target_end += !grows_old;
    }
    Term flat =
        position_flatten(terms, target_end - target, to->sizes + target, to->index + target);
    position_unflatten(terms, source_end - source, from->sizes + source, flat, position + source);
    source = source_end;
    target = target_end;
  }
}

Value *value_reshape(Run *run, const Value *value, unsigned rank, const Term *sizes) {
  Domain domain;
  Term position[MOST_RANK];
  domain_open(run, &domain, rank, sizes);
  reshape_position(run->terms, value, &domain, position);
  Value *result =
      domain_finish(run, &domain, value->kind, value->type, value_at(run, value, position));
  result->spoiled = value->spoiled;
  return result;
}

Value *value_spoil(Run *run, const Value *value, Term condition) {
  Value *result = value_copy(run, value);
  Term *poison = value->kind <= VALUE_VECTOR ? &result->element.poison : &result->spoiled;
  *poison = term_or(run->terms, *poison, condition);
  return result;
}

static const View *choose_view(Terms *terms, Term condition, unsigned rank, const View *yes,
                               const View *no) {
  View *view = TERMS_NEW(terms, View, 1);
  view->block = term_if(terms, condition, yes->block, no->block);
  view->origin = term_if(terms, condition, yes->origin, no->origin);
  view->offset = term_if(terms, condition, yes->offset, no->offset);
  view->contained = term_if(terms, condition, yes->contained, no->contained);
  view->is_partial = term_if(terms, condition, yes->is_partial, no->is_partial);
  for (unsigned d = 0; d < rank; d++)
    view->strides[d] = term_if(terms, condition, yes->strides[d], no->strides[d]);
  return view;
}

const Value *value_choose(Run *run, Term condition, const Value *yes, const Value *no) {
  Terms *terms = run->terms;
  if (term_is_constant(condition) || yes == no)
    return condition == terms->no ? no : yes;
  if (yes->spoiled == terms->yes || no->spoiled == terms->yes)
    return yes->spoiled == terms->yes ? value_spoil(run, no, condition)
                                      : value_spoil(run, yes, term_not(terms, condition));
  if (yes->rank != no->rank || yes->kind != no->kind || yes->callee.ptr != no->callee.ptr)
    run_unsupported(run, "a choice between ranks or between functions");
  Value *result = value_copy(run, yes);
  for (unsigned d = 0; d < yes->rank; d++)
    result->sizes[d] = term_if(terms, condition, yes->sizes[d], no->sizes[d]);
  result->spoiled = term_if(terms, condition, yes->spoiled, no->spoiled);
  result->integer =
      yes->integer && no->integer ? term_if(terms, condition, yes->integer, no->integer) : NULL;
  if (yes->kind == VALUE_MEMREF) {
    result->view = choose_view(terms, condition, yes->rank, yes->view, no->view);
    return result;
  }
  Domain domain;
  domain_open(run, &domain, yes->rank, result->sizes);
  result->first_slot = domain.first_slot;
  result->element = scalar_choose(terms, condition, value_at(run, yes, domain.index),
                                  value_at(run, no, domain.index));
  domain_close(run, &domain);
  return result;
}

const Value *value_settle(Run *run, const Value *value) {
  Terms *terms = run->terms;
  uint32_t weight = MAX(value->element.value->weight, value->element.poison->weight);
  if (weight <= HEAVY || !run_is_concrete(run) || run->domain_count || value->spoiled != terms->no)
    return value;
  int64_t count =
      sizes_count(value->rank, value->sizes, weight > VERY_HEAVY ? VERY_HEAVY_COUNT : HEAVY_COUNT);
  if (count < 0)
    return value;
  int64_t fuel = terms->fuel;
  Term *values = TERMS_NEW(terms, Term, 2 * count), *poisons = values + count;
  Wide sizes[MOST_RANK], position[MOST_RANK] = {0};
  for (unsigned d = 0; d < value->rank; d++)
    sizes[d] = value->sizes[d]->low;
  for (int64_t i = 0; i < count; i++, position_advance(value->rank, sizes, position)) {
    Bits bits;
    bool poison;
    value_evaluate(run, value, position, &bits, &poison);
    // A long reduction is better left for the few elements that will be asked for.
    if (!i && (fuel - terms->fuel) * count > fuel / 16)
      return value;
    values[i] = term_constant(terms, value->type.width, bits);
    poisons[i] = term_truth(terms, poison);
  }
  Value *result = value_listed(run, value->kind, value->type, value->rank, value->sizes, count,
                               values, poisons);
  result->lane_rank = value->lane_rank;
  return result;
}
