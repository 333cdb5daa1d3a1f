// The induction that justifies summarised loops: see semantics/summary.h.
#include "semantics/summary.h"
#include "verify/pair.h"

static void observe_equal(Pair *pair, unsigned number, Term guard, const Value *before,
                          const Value *after) {
  pair_add_values(pair, PLACE_LOOP, number, guard, before, after)->is_exact = true;
}

static void observe_sizes_kept(Pair *pair, const Summary *summary) {
  Terms *terms = pair->terms;
  for (const Carried *carried = summary->carried; carried < summary->carried + summary->count;
       carried++) {
    const Value *start = carried->start, *next = carried->next;
    if (carried->is_invariant || start->kind != VALUE_TENSOR)
      continue;
    Term changes = start->rank != next->rank
                       ? terms->yes
                       : sizes_differ(terms, start->rank, start->sizes, next->sizes);
    pair_complain(
        pair, PLACE_LOOP, summary->ordinal,
        term_and(terms, summary->inside, term_and(terms, term_not(terms, next->spoiled), changes)),
        "a carried value changes its sizes");
  }
}

static void observe_loop_memory(Pair *pair, unsigned number, Term guard, const LoopMemory *before,
                                const LoopMemory *after) {
  Terms *terms = pair->terms;
  Term differs = term_or(terms, term_differs(terms, before->turn, after->turn),
                         term_differs(terms, before->epoch, after->epoch));
  pair_complain(pair, PLACE_LOOP, number, term_and(terms, guard, differs),
                "the number of calls differs");
  for (unsigned i = 0; i < before->count; i++) {
    Observation *observation = pair_add(pair, PLACE_LOOP, number, guard);
    observation->memory_before = &before->storages[i];
    observation->memory_after = &after->storages[i];
    observation->is_exact = true;
  }
}

static bool have_like_memory(const LoopMemory *before, const LoopMemory *after) {
  bool is_alike = before->count == after->count;
  for (unsigned i = 0; is_alike && i < before->count; i++)
    is_alike = before->storages[i].type.width == after->storages[i].type.width &&
               before->storages[i].type.format == after->storages[i].type.format;
  return is_alike;
}

static void observe_loop(Pair *pair, const Summary *before, const Summary *after) {
  Terms *terms = pair->terms;
  unsigned number = before->ordinal;
  if (before->has_effects != after->has_effects || !have_like_memory(&before->start, &after->start))
    terms_fail(terms, "the loops do not touch the same memory");
  // One iteration shows no race, so the old loop must vouch for the new one.
  if (after->is_parallel && !before->is_parallel)
    terms_fail(terms, "a loop becomes parallel");
  pair_complain(pair, PLACE_LOOP, number,
                footprint_exceeds(pair->after, &after->footprint, &before->footprint),
                "an iteration makes an access that may race");
  Term is_entered = term_and(terms, before->guard, term_less(terms, terms->zero, before->trips));
  Term differs =
      term_differs(terms, is_entered,
                   term_and(terms, after->guard, term_less(terms, terms->zero, after->trips)));
  differs = term_or(terms, differs,
                    term_and(terms, is_entered, term_differs(terms, before->trips, after->trips)));
  pair_complain(pair, PLACE_LOOP, number, differs, "the loops do not run equally often");
  observe_sizes_kept(pair, before);
  observe_sizes_kept(pair, after);
  for (const Carried *own = before->carried; own < before->carried + before->count; own++) {
    if (own->shared < 0)
      continue;
    observe_equal(pair, number, is_entered, own->start, after->carried[own->shared].start);
    observe_equal(pair, number, before->inside, own->next, after->carried[own->shared].next);
  }
  if (before->has_effects) {
    observe_loop_memory(pair, number, is_entered, &before->start, &after->start);
    observe_loop_memory(pair, number, before->inside, &before->next, &after->next);
  }
}

void pair_observe_loops(Pair *pair) {
  if (pair->before->summary_count != pair->after->summary_count)
    terms_fail(pair->terms, "the loops cannot be matched up");
  const Summary *after = pair->after->summaries;
  for (const Summary *before = pair->before->summaries; before;
       before = before->earlier, after = after->earlier)
    observe_loop(pair, before, after);
}
