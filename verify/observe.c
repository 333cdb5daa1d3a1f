// What can be observed of a function: its results, its calls, and the memory that it leaves.
#include "core/ir.h"
#include "verify/pair.h"

Observation *pair_add(Pair *pair, Place place, unsigned number, Term guard) {
  Observation *observation = TERMS_NEW(pair->terms, Observation, 1);
  *observation = (Observation){place, number, pair->count++, guard};
  if (guard != pair->terms->no) {
    *pair->last = observation;
    pair->last = &observation->next;
  }
  return observation;
}

void pair_complain(Pair *pair, Place place, unsigned number, Term condition,
                   const char *complaint) {
  if (condition != pair->terms->no)
    pair_add(pair, place, number, condition)->complaint = complaint;
}

Observation *pair_add_values(Pair *pair, Place place, unsigned number, Term guard,
                             const Value *before, const Value *after) {
  Observation *observation = pair_add(pair, place, number, guard);
  observation->before = before;
  observation->after = after;
  if (before->type.width != after->type.width || before->type.format != after->type.format)
    observation->complaint = "a value's type differs";
  return observation;
}

const Value *value_as_typed(Run *run, const Value *value, MlirType type) {
  if (value->spoiled == run->terms->no || !mlirTypeIsAShaped(type) ||
      !mlirShapedTypeHasStaticShape(type))
    return value;
  Value *result = value_copy(run, value);
  result->element.poison = term_or(run->terms, result->element.poison, result->spoiled);
  result->spoiled = run->terms->no;
  return result;
}

// Two buffers of the function's own that are one before must be one after, and the reverse.
static void observe_sharing(Pair *pair, unsigned number) {
  Terms *terms = pair->terms;
  const Value **before = pair->before->results, **after = pair->after->results;
  for (unsigned other = 0; other < number; other++) {
    if (before[other]->kind != VALUE_MEMREF)
      continue;
    Term is_own = terms->no;
    FOR_EACH_BLOCK(pair->before, at, before[number])
    if (at.block->kind == BLOCK_HEAP)
      is_own = term_or(terms, is_own, term_and(terms, at.chosen, at.block->alive));
    FOR_EACH_BLOCK(pair->before, at, before[other])
    if (at.block->kind == BLOCK_CAST)
      is_own = term_and(terms, is_own, term_not(terms, at.chosen));
    Term is_sound =
        term_not(terms, term_or(terms, before[number]->spoiled, before[other]->spoiled));
    for (unsigned d = 0; d < before[number]->rank + before[other]->rank; d++)
      is_sound = term_and(terms, is_sound,
                          term_less(terms, terms->zero,
                                    d < before[number]->rank
                                        ? before[number]->sizes[d]
                                        : before[other]->sizes[d - before[number]->rank]));
    Term changes = term_differs(
        terms, term_equal(terms, before[number]->view->block, before[other]->view->block),
        term_equal(terms, after[number]->view->block, after[other]->view->block));
    pair_complain(pair, PLACE_RESULT, number,
                  term_and(terms, term_and(terms, is_own, is_sound), changes),
                  "it shares its buffer with another result on one side only");
  }
}

static void observe_results(Pair *pair) {
  Terms *terms = pair->terms;
  MlirType signature =
      mlirTypeAttrGetValue(ir_attribute(pair->before->subject.function, "function_type"));
  for (unsigned i = 0; i < pair->before->result_count; i++) {
    const Value *before = pair->before->results[i], *after = pair->after->results[i];
    MlirType type = mlirFunctionTypeGetResult(signature, i);
    pair->count = 0;
    if (before->kind != VALUE_MEMREF) {
      pair_add_values(pair, PLACE_RESULT, i, terms->yes, value_as_typed(pair->before, before, type),
                      value_as_typed(pair->after, after, type));
      continue;
    }
    pair_add_values(pair, PLACE_RESULT, i, terms->yes, memory_peek(pair->before, before),
                    memory_peek(pair->after, after));
    pair_add_values(pair, PLACE_RESULT, i, terms->yes, memory_places(pair->before, before),
                    memory_places(pair->after, after))
        ->is_location = true;
    observe_sharing(pair, i);
  }
}

static void observe_memory(Pair *pair, Place place, unsigned number, Term guard,
                           const Snapshot *before, const Snapshot *after) {
  for (int side = 0; side < 2; side++) {
    for (Storage *storage = (side ? after : before)->storages; storage; storage = storage->next) {
      Storage *old = snapshot_storage(pair->before, before, storage);
      bool is_listed = false;
      for (Storage *other = before->storages; side && other; other = other->next)
        is_listed |= other == old;
      if (is_listed)
        continue;
      pair->count = place == PLACE_MEMORY ? 0 : (1U << 16) + storage->key;
      Observation *observation =
          pair_add(pair, place, place == PLACE_MEMORY ? storage->key : number, guard);
      observation->memory_before = old;
      observation->memory_after = snapshot_storage(pair->after, after, storage);
      if (memcmp(&old->type, &observation->memory_after->type, sizeof old->type) != 0)
        observation->complaint = "a buffer's type differs";
      if (storage->escaped && !old->escaped)
        observation->complaint = "a call gets a new buffer in place of one that it has seen";
    }
  }
}

static void observe_call(Pair *pair, const Event *before, const Event *after, unsigned number) {
  Terms *terms = pair->terms;
  Term guard = term_equal(terms, before->turn, after->turn);
  if (guard == terms->no ||
      (guard = term_and(terms, guard, term_and(terms, before->guard, after->guard))) == terms->no)
    return;
  if (after->is_parallel && !before->is_parallel && !run_is_concrete(pair->after))
    terms_fail(terms, "calls lose their order in a parallel loop");
  Observation **first = pair->last;
  pair->count = 0;
  if (before->identity != after->identity || before->count != after->count) {
    pair_complain(pair, PLACE_CALL, number, guard, "something else is called in its turn");
  } else {
    for (unsigned i = 0; i < before->count; i++)
      pair_add_values(pair, PLACE_CALL, number, guard, before->operands[i], after->operands[i])
          ->is_location = before->operands[i]->type.width == PLACE_WIDTH && before->sees_memory;
    if (before->sees_memory)
      observe_memory(pair, PLACE_CALL, number, guard, &before->memory, &after->memory);
  }
  for (Observation *observation = *first; observation; observation = observation->next)
    observation->op = before->op;
}

static const Event **list_events(Run *run, unsigned *count) {
  *count = 0;
  for (const Event *event = run->events; event; event = event->earlier)
    ++*count;
  const Event **events = TERMS_NEW(run->terms, const Event *, *count);
  unsigned next = *count;
  for (const Event *event = run->events; event; event = event->earlier)
    events[--next] = event;
  return events;
}

static void observe_calls(Pair *pair) {
  Terms *terms = pair->terms;
  unsigned before_count, after_count;
  const Event **before = list_events(pair->before, &before_count),
              **after = list_events(pair->after, &after_count);
  // As long as the two sides keep in step, each call has one counterpart.
  unsigned paired = 0;
  for (; paired < MIN(before_count, after_count) && before[paired]->turn == after[paired]->turn &&
         before[paired]->guard == after[paired]->guard;
       paired++)
    observe_call(pair, before[paired], after[paired], paired);
  for (unsigned i = paired; i < before_count; i++) {
    terms_spend(terms, after_count - paired);
    for (unsigned j = paired; j < after_count; j++)
      observe_call(pair, before[i], after[j], i);
  }
  pair_complain(pair, PLACE_CALL, before_count,
                term_differs(terms, pair->before->turn, pair->after->turn),
                "the number of external calls differs");
  // The same text can be printed in other pieces, which we do not put together.
  for (unsigned i = 0; i < before_count; i++)
    pair->is_incomparable |= before_count != after_count && ir_is(before[i]->op, "vector.print") &&
                             before[i]->count && before[i]->operands[0]->kind == VALUE_VECTOR;
  if (!pair->before->has_unordered_calls && !pair->after->has_unordered_calls)
    return;
  pair->is_incomparable |= pair->before->has_unordered_calls != pair->after->has_unordered_calls &&
                           (before_count || after_count);
  pair_add_values(pair, PLACE_CALL, before_count + 1, terms->yes,
                  value_scalar(pair->before, (Element){64}, pair->before->unordered_calls),
                  value_scalar(pair->after, (Element){64}, pair->after->unordered_calls));
}

void pair_observe(Pair *pair) {
  pair_observe_loops(pair);
  observe_calls(pair);
  observe_results(pair);
  observe_memory(pair, PLACE_MEMORY, 0, pair->terms->yes, &pair->before->memory,
                 &pair->after->memory);
  pair_observe_handles(pair);
}
