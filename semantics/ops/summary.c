// Executes a loop as one iteration from an unknown state: see semantics/summary.h.
#include "semantics/summary.h"

#include "semantics/ops/loop.h"

typedef enum { PHASE_DURING, PHASE_AFTER } Phase;
typedef enum {
  PART_ITERATION,
  PART_VALUE,
  PART_SPOILED,
  PART_STORAGE,
  PART_TURN,
  PART_EPOCH,
  PART_SIZE
} Part;

const Summary *summary_find(const Run *run, unsigned ordinal) {
  const Summary *summary = run ? run->summaries : NULL;
  while (summary && summary->ordinal != ordinal)
    summary = summary->earlier;
  return summary;
}

static InputKey key_of(const Summary *summary, Part part, Phase phase) {
  return (InputKey){{.role = ROLE_STATE, .number = summary->ordinal, .part = 2 * part + phase}};
}

static Term unknown_count(Run *run, const Summary *summary, Part part, Phase phase, Wide high) {
  return run_integer(run, key_of(summary, part, phase), 0, high, 0);
}

static bool is_invariant(const Loop *loop, unsigned index, const Value *start) {
  if (!loop->yields_carried)
    return false;
  MlirBlock block = ir_block(loop->op->op, 0);
  MlirValue yielded = mlirOperationGetOperand(mlirBlockGetTerminator(block), index);
  if (yielded.ptr == mlirBlockGetArgument(block, loop->rank + index).ptr)
    return true;
  unsigned first = loop->op->count - loop->count;
  return loop->op->in[first + index] == start &&
         yielded.ptr == mlirOperationGetOperand(loop->op->op, first + index).ptr;
}

static bool is_alike(const Value *left, const Value *right) {
  return left->kind == right->kind && left->rank == right->rank &&
         left->type.width == right->type.width && left->type.format == right->type.format;
}

// Prefers a carried value that starts from the very same term, then any of the same type.
static void share_unknowns(Run *run, Summary *summary) {
  const Summary *other = summary_find(run->partner, summary->ordinal);
  bool *taken = TERMS_NEW(run->terms, bool, other ? other->count : 0);
  for (int is_strict = 1; other && is_strict >= 0; is_strict--) {
    for (Carried *own = summary->carried; own < summary->carried + summary->count; own++) {
      for (unsigned j = 0; j < other->count && own->shared < 0 && !own->is_invariant; j++) {
        const Value *start = other->carried[j].start;
        if (taken[j] || other->carried[j].is_invariant || !is_alike(own->start, start) ||
            (is_strict && own->start->element.value != start->element.value))
          continue;
        own->shared = (int)j;
        taken[j] = true;
      }
    }
  }
}

// A carried value keeps its sizes, which the verifier checks. What follows the loop may not take
// that for granted, or its hazards could rule out just the inputs on which the check fails.
static Term unknown_size(Run *run, const Summary *summary, const Carried *carried, Term number,
                         unsigned d) {
  const Value *start = carried->start, *next = carried->next;
  if (next && next->rank != start->rank)
    run_unsupported(run, "summarising a loop that changes a rank");
  if (!next || next->sizes[d] == start->sizes[d])
    return start->sizes[d];
  InputType type = {key_of(summary, PART_SIZE, PHASE_AFTER).key, WIDTH_INTEGER,
                    .high = run_index_limit(run)};
  return term_input(run->terms, &type, 2, (Term[]){number, term_integer(run->terms, d)});
}

static const Value *unknown_value(Run *run, const Summary *summary, unsigned index, Phase phase) {
  Terms *terms = run->terms;
  const Carried *carried = &summary->carried[index];
  const Value *start = carried->start;
  if (carried->is_invariant)
    return start;
  if (start->kind >= VALUE_MEMREF)
    run_unsupported(run, "summarising a loop that carries a memref");
  Term at[MOST_RANK + 1], sizes[MOST_RANK];
  at[0] = term_integer(terms, carried->shared >= 0 ? carried->shared
                              : run->partner       ? -1 - (Wide)index
                                                   : index);
  for (unsigned d = 0; d < start->rank; d++)
    sizes[d] = unknown_size(run, summary, carried, at[0], d);
  Domain domain;
  domain_open(run, &domain, start->rank, sizes);
  memcpy(at + 1, domain.index, start->rank * sizeof(Term));
  Scalar element =
      scalar_input(run, key_of(summary, PART_VALUE, phase), start->type, start->rank + 1, at);
  Value *value = domain_finish(run, &domain, start->kind, start->type, element);
  value->lane_rank = start->lane_rank;
  if (start->kind == VALUE_TENSOR)
    value->spoiled =
        term_input(terms, &(InputType){key_of(summary, PART_SPOILED, phase).key, 1}, 1, at);
  return value;
}

// The storages of the first blocks, each once. What the outside sees comes by its key.
static unsigned list_storages(Run *run, unsigned block_count, Storage ***storages) {
  *storages = TERMS_NEW(run->terms, Storage *, block_count);
  unsigned count = 0;
  for (unsigned i = 0; i < block_count; i++) {
    Storage *storage = run->blocks[i]->storage;
    unsigned earlier = 0;
    while (earlier < count && (*storages)[earlier] != storage)
      earlier++;
    if (earlier == count && run->blocks[i]->kind != BLOCK_CONSTANT)
      (*storages)[count++] = storage;
  }
  return count;
}

static LoopMemory remember(Run *run, unsigned count, Storage **storages) {
  LoopMemory memory = {count, TERMS_NEW(run->terms, Storage, count), run->turn, run->memory.epoch};
  for (unsigned i = 0; i < count; i++) {
    storage_load(run, storages[i], storage_address(run)); // leaves all of it in `contents`
    memory.storages[i] = *storages[i];
  }
  return memory;
}

// Memory becomes unknown where `condition` holds, and elsewhere is as it was before the loop.
static void forget(Run *run, const Summary *summary, Storage **storages, Phase phase,
                   Term condition) {
  Terms *terms = run->terms;
  const LoopMemory *start = &summary->start;
  for (unsigned i = 0; i < start->count; i++) {
    Scalar unknown = scalar_input(run, key_of(summary, PART_STORAGE, phase), storages[i]->type, 2,
                                  (Term[]){term_integer(terms, i), storage_address(run)});
    storages[i]->contents = scalar_choose(terms, condition, unknown, start->storages[i].contents);
  }
  run->turn = term_if(terms, condition,
                      unknown_count(run, summary, PART_TURN, phase, WIDE_INFINITY), start->turn);
  run->memory.epoch =
      term_if(terms, condition, unknown_count(run, summary, PART_EPOCH, phase, WIDE_INFINITY),
              start->epoch);
}

// The unknown state leaves out lifetimes and which memory the outside can see.
static void require_unchanged(Run *run, const Block *blocks, unsigned count,
                              const Storage *published) {
  bool changed = run->memory.storages != published;
  for (unsigned i = 0; i < count; i++)
    changed |= run->blocks[i]->alive != blocks[i].alive || run->blocks[i]->lent != blocks[i].lent ||
               run->blocks[i]->read_only != blocks[i].read_only;
  if (changed)
    run_unsupported(run, "summarising a loop that frees or reveals a buffer");
}

static Summary *start_summary(const Loop *loop, unsigned dimension, const Value **carried) {
  Run *run = loop->op->run;
  Terms *terms = run->terms;
  if (run->summary_count > INPUT_MOST_NUMBER)
    run_unsupported(run, "summarising so many loops");
  Summary *summary = TERMS_NEW(terms, Summary, 1);
  Term span = term_subtract(terms, loop->upper[dimension], loop->lower[dimension]);
  *summary = (Summary){run->summary_count++,
                       run->guard,
                       term_ceiling_quotient(terms, span, loop->step[dimension]),
                       .count = loop->count,
                       .carried = TERMS_NEW(terms, Carried, loop->count),
                       .has_effects = !operation_is_free_of_effects(loop->op->op),
                       .is_parallel = loop->is_parallel,
                       .earlier = run->summaries};
  run->summaries = summary;
  for (unsigned i = 0; i < loop->count; i++)
    summary->carried[i] = (Carried){carried[i], NULL, is_invariant(loop, i, carried[i]), -1};
  share_unknowns(run, summary);
  return summary;
}

const Value **loop_summarise(const Loop *loop, unsigned dimension, Term *induction,
                             const Value **carried) {
  Run *run = loop->op->run;
  Terms *terms = run->terms;
  Summary *summary = start_summary(loop, dimension, carried);
  unsigned block_count = run->block_count;
  Block *blocks = TERMS_NEW(terms, Block, block_count);
  for (unsigned i = 0; i < block_count; i++)
    blocks[i] = *run->blocks[i];
  Storage **storages, *published = run->memory.storages;
  unsigned storage_count = list_storages(run, block_count, &storages);
  Term calls = run->unordered_calls.value, exceeded = run->exceeded;
  if (summary->has_effects) {
    summary->start = remember(run, storage_count, storages);
    forget(run, summary, storages, PHASE_DURING, terms->yes);
  }

  const Summary *other = summary_find(run->partner, summary->ordinal);
  Wide last = (other ? other->trips : summary->trips)->high - 1;
  Term iteration = unknown_count(run, summary, PART_ITERATION, PHASE_DURING, MAX(last, 0));
  induction[dimension] = term_add(terms, loop->lower[dimension],
                                  term_multiply(terms, iteration, loop->step[dimension]));
  run->guard = summary->inside = term_and(
      terms, summary->guard, term_less(terms, induction[dimension], loop->upper[dimension]));
  const Value **state = TERMS_NEW(terms, const Value *, loop->count);
  for (unsigned i = 0; i < loop->count; i++)
    state[i] = unknown_value(run, summary, i, PHASE_DURING);
  const struct Touch *touches = loop->is_parallel ? run->race->touches : NULL;
  const Value **next =
      run->guard == terms->no ? state : loop_run_from(loop, dimension + 1, induction, state);
  run->guard = summary->guard;
  if (loop->is_parallel)
    summary->footprint = (Footprint){run->race->touches, touches, storage_count, storages};
  require_unchanged(run, blocks, block_count, published);
  if (run->unordered_calls.value != calls || run->exceeded != exceeded)
    run_unsupported(run, "summarising a loop around unordered calls or an unrolled loop");

  Term is_entered = term_less(terms, loop->lower[dimension], loop->upper[dimension]);
  if (summary->has_effects) {
    summary->next = remember(run, storage_count, storages);
    forget(run, summary, storages, PHASE_AFTER, term_and(terms, summary->guard, is_entered));
  }
  const Value **last_state = TERMS_NEW(terms, const Value *, loop->count);
  for (unsigned i = 0; i < loop->count; i++) {
    summary->carried[i].next = next[i];
    last_state[i] = unknown_value(run, summary, i, PHASE_AFTER);
  }
  return values_choose(run, is_entered, loop->count, last_state, carried);
}
