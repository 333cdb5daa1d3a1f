// What we cannot see into: external functions, and ops without semantics. Each is an event that
// the other side must repeat, and its results are inputs.
#include "semantics/memory.h"
#include "semantics/ops/loop.h"

static uint64_t hash_more(uint64_t state, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    state = hash_mix(state, (unsigned char)text[i]);
  return state;
}

uint64_t hash_text(const char *text) { return hash_more(0, text, strlen(text)) >> 1; }

static void hash_printed(MlirStringRef text, void *state) {
  *(uint64_t *)state = hash_more(*(uint64_t *)state, text.data, text.length);
}

Event *event_record(Op *op, uint64_t identity) {
  Run *run = op->run;
  Terms *terms = op->terms;
  if (run->domain_count)
    run_unsupported(run, "an ordered effect in a body that has no order");
  Event *event = TERMS_NEW(terms, Event, 1);
  *event = (Event){run->guard,
                   run->turn,
                   identity,
                   op->op,
                   .operands = TERMS_NEW(terms, const Value *, 2 * op->count),
                   .is_parallel = run->race != NULL,
                   .earlier = run->events};
  for (unsigned i = 0; i < op->count; i++) {
    bool is_memref = op->in[i]->kind == VALUE_MEMREF;
    event->operands[event->count++] = is_memref ? memory_peek(run, op->in[i]) : op->in[i];
    if (is_memref)
      event->operands[event->count++] = memory_places(run, op->in[i]);
  }
  run->turn = term_add(terms, run->turn, term_from_bits(terms, run->guard, false));
  return run->events = event;
}

// It lies in the heap, or in any buffer of ours that the outside has been given.
static const Value *unknown_memref(Op *op, unsigned number, const Shape *shape, unsigned count,
                                   const Term *at) {
  Run *run = op->run;
  Terms *terms = op->terms;
  View layout = {0};
  if (shape_layout(run, op_result_type(op, number), shape, &layout))
    run_unsupported(run, "a strided memref from outside");
  InputKey key = {{.role = ROLE_GLOBAL_BASE, .number = number + 1}};
  Term base = term_input(terms, &(InputType){key.key, WIDTH_INTEGER, .high = INT64_MAX}, count, at);
  Block *block = block_new(run, BLOCK_ARGUMENT, storage_heap(run, shape->type), base, NULL);
  const Value *memref = memref_new(run, shape, shape->sizes, &layout);
  Term extent = block->extent = memref_extent(run, memref);
  key.part = 1;
  for (const Storage *storage = run->memory.storages; storage; storage = storage->next) {
    const Block *own = storage->escaped;
    if (!own || storage->type.width != shape->type.width ||
        storage->type.format != shape->type.format)
      continue;
    Term choice = term_input(terms, &(InputType){key.key, WIDTH_INTEGER, .high = INPUT_MOST_NUMBER},
                             count, at);
    Term is_ours =
        term_equal(terms, choice, term_integer(terms, storage->key - FIRST_ESCAPED_KEY + 1));
    is_ours = term_and(terms, term_and(terms, is_ours, own->alive),
                       term_at_most(terms, term_add(terms, base, extent), own->extent));
    block_new(run, BLOCK_ARGUMENT, own->storage, base, extent);
    memref = value_choose(run, is_ours, memref_new(run, shape, shape->sizes, &layout), memref);
  }
  return memref;
}

// `at` starts with what tells this call from others, and has room for a position.
static const Value *unknown_result(Op *op, Role role, unsigned number, unsigned count, Term *at) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Shape shape = shape_of(run, op_result_type(op, number));
  if (shape.is_unranked)
    run_unsupported(run, "an unranked result from outside");
  Wide limit = run->options.size_bound ? run->options.size_bound : run_index_limit(run);
  for (unsigned d = 0; d < shape.rank; d++) {
    InputKey key = {{.role = ROLE_RESULT_SIZE, .number = number, .part = d}};
    if (!shape.sizes[d])
      shape.sizes[d] =
          term_input(terms, &(InputType){key.key, WIDTH_INTEGER, .high = limit}, count, at);
  }
  if (shape.kind == VALUE_MEMREF)
    return unknown_memref(op, number, &shape, count, at);
  Domain domain;
  domain_open(run, &domain, shape.rank, shape.sizes);
  memcpy(at + count, domain.index, shape.rank * sizeof(Term));
  Scalar element = scalar_input(run, (InputKey){{.role = role, .number = number}}, shape.type,
                                count + shape.rank, at);
  Value *value = domain_finish(run, &domain, shape.kind, shape.type, element);
  value->lane_rank = shape.lane_rank;
  return value;
}

static bool has_only_scalars(const Op *op) {
  for (unsigned i = 0; i < op->count; i++)
    if (op->in[i]->kind != VALUE_SCALAR)
      return false;
  return op->count <= MOST_RANK;
}

// An op need not pass poison on. But it is monotone, so where an operand of the old side is poison
// a proof may put there what the new side's op of the same identity and number has.
static Scalar *refined_operands(Op *op, uint64_t identity) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Term kind = term_integer(terms, identity);
  uintptr_t number = (uintptr_t)map_find(&run->opaque_counts, kind) + 1;
  map_set(terms, &run->opaque_counts, kind, (void *)number);
  Term key = term_offset(terms, kind, (Wide)number << 64);
  const Scalar *others =
      run->partner && !run_is_concrete(run) ? map_find(&run->partner->opaque_operands, key) : NULL;
  Scalar *operands = TERMS_NEW(terms, Scalar, op->count + 1);
  for (unsigned i = 0; i < op->count; i++) {
    Scalar own = operands[i] = op->in[i]->element;
    if (others &&
        !((others[i].value->free | others[i].poison->free) & ~(own.value->free | own.poison->free)))
      operands[i] = (Scalar){term_if(terms, own.poison, others[i].value, own.value),
                             term_and(terms, own.poison, others[i].poison)};
  }
  map_set(terms, &run->opaque_operands, key, operands);
  return operands;
}

// The results depend on the operands alone. Returns how many terms tell this call from others.
static unsigned apply_uninterpreted(Op *op, uint64_t identity, Term *at, Term *poison) {
  Terms *terms = op->terms;
  const Scalar *operands = refined_operands(op, identity);
  unsigned count = 1;
  at[0] = term_integer(terms, identity);
  *poison = terms->no;
  for (unsigned i = 0; i < op->count; i++) {
    Scalar operand = operands[i];
    Format format = op->in[i]->type.format;
    if (format_is_float(format))
      operand.value =
          term_if(terms, float_is_nan(terms, format, operand.value),
                  term_constant(terms, operand.value->width, format_nan(format)), operand.value);
    at[0] = term_add(terms, at[0],
                     term_scale(terms, term_from_bits(terms, operand.poison, false), (Wide)1 << i));
    at[count++] = term_if(terms, operand.poison, term_constant(terms, operand.value->width, 0),
                          operand.value);
    *poison = term_or(terms, *poison, operand.poison);
  }
  // The interpreter cannot look ahead to the new side, and gives it the benefit of the doubt.
  if (!run_is_concrete(op->run))
    *poison = terms->no;
  for (unsigned i = 0; i < op->result_count; i++)
    op->out[i] = value_spoil(op->run, unknown_result(op, ROLE_PURE, i, count, at), *poison);
  return count;
}

// Calls in a parallel body have no order. A sum of unknown digests counts each with its operands.
static void call_unordered(Op *op, uint64_t identity) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Term at[TERM_MOST_OPERANDS], poison, zero = term_constant(terms, 64, 0);
  unsigned count = apply_uninterpreted(op, identity, at, &poison);
  at[count++] = run->turn; // they keep their place among the ordered calls
  InputKey key = {{.role = ROLE_PURE, .number = INPUT_MOST_NUMBER}};
  Scalar digest = {
      term_if(terms, run->guard, term_input(terms, &(InputType){key.key, 64}, count, at), zero),
      term_and(terms, run->guard, poison)};
  if (run->slot_count > MOST_RANK)
    run_unsupported(run, "a call in so many dimensions");
  run->has_unordered_calls = true;
  Domain all = {run->slot_count};
  for (unsigned d = 0; d < all.rank; d++)
    if (!(all.sizes[d] = run->slot_sizes[d]) || all.sizes[d]->free)
      run_unsupported(run, "a call in a reduction");
  run->unordered_calls =
      scalar_reduce(run, &all, ~0U, (Combiner){TERM_ADD}, run->unordered_calls, digest);
}

static void call_unknown(Op *op, uint64_t identity, bool touches_memory) {
  Run *run = op->run;
  run_reads(run, READING_OPAQUE);
  if (run->domain_count && has_only_scalars(op)) {
    call_unordered(op, identity);
    return;
  }
  for (unsigned i = 0; i < op->count && touches_memory; i++)
    if (op->in[i]->kind == VALUE_MEMREF)
      memory_escape(run, op->in[i]);
  Event *event = event_record(op, identity);
  if ((event->sees_memory = touches_memory))
    event->memory = memory_clobber(run);
  Term at[TERM_MOST_OPERANDS] = {term_integer(op->terms, identity), event->turn};
  for (unsigned i = 0; i < op->result_count; i++)
    op->out[i] = unknown_result(op, ROLE_RESULT, i, 2, at);
}

void call_external(Op *op, const char *name) {
  if (op->run->options.is_program)
    terms_fail(op->terms, "the external function @%s cannot be run", name);
  call_unknown(op, hash_text(name), true);
}

void rule_opaque(Op *op) {
  Run *run = op->run;
  MlirOperation meaning = run->options.meaning
                              ? run->options.meaning(op->op, run->options.meaning_data)
                              : (MlirOperation){NULL};
  if (meaning.ptr) {
    op_set_results(op, run_call(run, meaning, op->in));
    return;
  }
  if (mlirOperationGetNumRegions(op->op) || run->options.is_program)
    terms_fail(op->terms, "%s has no semantics", ir_name(op->op));
  run->opaque_op = run->opaque_op ? run->opaque_op : ir_name(op->op);
  uint64_t identity = hash_text(ir_name(op->op));
  for (intptr_t i = 0; i < mlirOperationGetNumAttributes(op->op); i++) {
    MlirNamedAttribute attribute = mlirOperationGetAttribute(op->op, i);
    hash_printed(mlirIdentifierStr(attribute.name), &identity);
    mlirAttributePrint(attribute.attribute, hash_printed, &identity);
  }
  MlirAttribute properties = operation_properties(op->op);
  if (properties.ptr)
    mlirAttributePrint(properties, hash_printed, &identity);
  for (unsigned i = 0; i < op->count + op->result_count; i++)
    mlirTypePrint(i < op->count ? mlirValueGetType(mlirOperationGetOperand(op->op, i))
                                : op_result_type(op, i - op->count),
                  hash_printed, &identity);
  bool is_pure = operation_is_free_of_effects(op->op);
  if (is_pure && has_only_scalars(op)) {
    Term at[TERM_MOST_OPERANDS], poison;
    run_reads(run, READING_OPAQUE);
    unsigned count = apply_uninterpreted(op, identity >> 1, at, &poison);
    InputKey key = {{.role = ROLE_PURE, .number = INPUT_MOST_NUMBER, .is_poison = true}};
    if (!operation_is_speculatable(op->op))
      run_undefined(run, term_input(op->terms, &(InputType){key.key, 1}, count, at),
                    "it may be undefined on these operands");
  } else {
    call_unknown(op, identity >> 1, !is_pure);
  }
}
