// The memref ops that allocate, copy and update memory. Loads and stores are in tensor.c.
#include "semantics/memory.h"
#include "semantics/ops/rule.h"

static void allocate(Op *op) {
  Shape shape = op_take_shape(op);
  if (op->next != op->count)
    run_unsupported(op->run, "a layout with symbols");
  sizes_assume_fit(op->run, shape.rank, shape.sizes, op->terms->no);
  op->out[0] = memory_allocate(op->run, op->row->variant, op_result_type(op, 0), shape.sizes, NULL);
}

static void deallocate(Op *op) { memory_free(op->run, op->in[0], op->terms->yes); }

static void reallocate(Op *op) {
  Run *run = op->run;
  const Value *old = op_take(op), *kept = memory_read(run, old, NULL);
  Shape shape = op_take_shape(op);
  Domain domain;
  domain_open(run, &domain, 1, shape.sizes);
  Scalar element =
      scalar_choose(op->terms, term_less(op->terms, domain.index[0], old->sizes[0]),
                    value_at(run, kept, domain.index), scalar_uninitialised(run, shape.type));
  const Value *contents = domain_finish(run, &domain, VALUE_TENSOR, shape.type, element);
  memory_free(run, old, op->terms->yes);
  op->out[0] = memory_allocate(run, BLOCK_HEAP, op_result_type(op, 0), shape.sizes, contents);
}

static void copy(Op *op) {
  Run *run = op->run;
  const Value *source = op->in[0], *target = op->in[1];
  bool has_other_rank = source->rank != target->rank;
  op_fail_if(op,
             has_other_rank ? op->terms->yes
                            : sizes_differ(op->terms, source->rank, source->sizes, target->sizes),
             "the operands' sizes differ");
  if (has_other_rank)
    return;
  Domain domain;
  domain_open(run, &domain, source->rank, source->sizes);
  Term collides = memory_collides(run, source, domain.index, target, domain.index);
  if (collides != op->terms->no && run_reads(run, READING_OVERLAPPING_OPERANDS))
    run_undefined(run, collides, "the source and the target overlap");
  domain_close(run, &domain);
  memory_write(run, target, memory_read(run, source, NULL), NULL);
}

static void update_atomically(Op *op) {
  Run *run = op->run;
  bool has_body = op->row->variant;
  const Value *value = has_body ? NULL : op_take(op), *memref = op_take(op);
  Term position[MOST_RANK];
  op_take_integers(op, memref->rank, position);
  Race *race = g_steal_pointer(&run->race); // atomic updates do not race
  const Value *old = op->out[0] = shaped_load(op, memref, position);
  int64_t kind = op_number(op, "kind");
  if (has_body)
    value = run_region(run, mlirOperationGetRegion(op->op, 0), &old)[0];
  else if (kind != ATOMIC_ASSIGN)
    value = value_scalar(run, old->type,
                         scalar_combine(op->terms, combiner_of_atomic_kind(run, kind, old->type),
                                        old->element, value->element));
  shaped_store(op, memref, position, value);
  run->race = race;
}

// A variable global lies somewhere in the heap, clear of the other globals.
static Value *place_global(Run *run, const char *name, MlirType type) {
  Terms *terms = run->terms;
  Shape shape = shape_of(run, type);
  View layout = {0};
  shape_layout(run, type, &shape, &layout);
  InputKey key = {{.role = ROLE_GLOBAL_BASE}};
  Term identity = term_integer(terms, hash_text(name));
  Term base =
      term_input(terms, &(InputType){key.key, WIDTH_INTEGER, .high = INT64_MAX}, 1, &identity);
  Block *block = block_new(run, BLOCK_GLOBAL, storage_heap(run, shape.type), base, NULL);
  Value *memref = memref_new(run, &shape, shape.sizes, &layout);
  block->extent = memref_extent(run, memref);
  for (unsigned i = 0; i + 1 < run->block_count; i++) {
    const Block *other = run->blocks[i];
    if (other->kind == BLOCK_GLOBAL && other->storage == block->storage)
      run_assume(run,
                 term_or(terms,
                         term_at_most(terms, term_add(terms, base, block->extent), other->base),
                         term_at_most(terms, term_add(terms, other->base, other->extent), base)));
  }
  return memref;
}

// What a constant holds that is defined elsewhere.
static const Value *unknown_constant(Run *run, const char *name, MlirType type) {
  Shape shape = shape_of(run, type);
  Domain domain;
  Term at[MOST_RANK + 1] = {term_integer(run->terms, hash_text(name))};
  domain_open(run, &domain, shape.rank, shape.sizes);
  memcpy(at + 1, domain.index, shape.rank * sizeof(Term));
  return domain_finish(
      run, &domain, VALUE_TENSOR, shape.type,
      scalar_input(run, (InputKey){{.role = ROLE_PURE}}, shape.type, shape.rank + 1, at));
}

static const Value *make_global(Run *run, MlirOperation global) {
  Terms *terms = run->terms;
  MlirType type = mlirTypeAttrGetValue(ir_attribute(global, "type"));
  MlirAttribute initial = ir_attribute(global, "initial_value");
  bool is_constant = ir_attribute(global, "constant").ptr;
  bool has_value = initial.ptr && !mlirAttributeIsAUnit(initial);
  // A global exists whichever path first asks for it.
  Term guard = run->guard;
  unsigned domain_count = run->domain_count;
  run->guard = terms->yes;
  run->domain_count = 0;
  const Value *contents = has_value && (is_constant || run->options.is_program)
                              ? constant_value(run, initial, type)
                              : NULL;
  if (is_constant && !has_value && !run->options.is_program)
    contents = unknown_constant(run, ir_symbol_name(global), type);
  Value *memref = is_constant || run->options.is_program
                      ? memory_allocate(run, is_constant ? BLOCK_CONSTANT : BLOCK_GLOBAL, type,
                                        shape_of(run, type).sizes, contents)
                      : place_global(run, ir_symbol_name(global), type);
  run->guard = guard;
  run->domain_count = domain_count;
  Block *block = run->blocks[run->block_count - 1];
  block->read_only = term_truth(terms, is_constant);
  block->name = ir_symbol_name(global);
  block->whole = memref;
  block->type = type;
  return memref;
}

static void get_global(Op *op) {
  Run *run = op->run;
  MlirOperation global = run_symbol(run, ir_attribute(op->op, "name"));
  if (!(op->out[0] = map_find(&run->globals, global.ptr)))
    map_set(op->terms, &run->globals, global.ptr, op->out[0] = make_global(run, global));
}

static void distinct_objects(Op *op) {
  Run *run = op->run;
  rule_forward(op);
  for (unsigned i = 0; i < op->count; i++) {
    Domain domain;
    domain_open(run, &domain, op->in[i]->rank, op->in[i]->sizes);
    Term collides = op->terms->no;
    for (unsigned j = 0; j < i; j++)
      collides = term_or(op->terms, collides,
                         memory_collides(run, op->in[i], domain.index, op->in[j], NULL));
    collides = domain_any(run, &domain, collides);
    domain_close(run, &domain);
    op->spoiled = term_or(op->terms, op->spoiled, collides);
  }
}

enum { WRITES = OP_STRICT | OP_LANES | OP_EFFECTS };

const OpRow memref_ops[] = {
    {"memref.alloc", allocate, WRITES, BLOCK_HEAP},
    {"memref.alloca", allocate, WRITES, BLOCK_STACK},
    {"memref.dealloc", deallocate, WRITES},
    {"memref.realloc", reallocate, OP_STRICT | OP_EFFECTS},
    {"memref.copy", copy, WRITES},
    {"memref.atomic_rmw", update_atomically, OP_STRICT | OP_EFFECTS, false},
    {"memref.generic_atomic_rmw", update_atomically, OP_STRICT | OP_EFFECTS, true},
    {"memref.atomic_yield"},
    {"memref.global"},
    {"memref.get_global", get_global},
    {"memref.prefetch", rule_forward, OP_FORWARDS},
    {"memref.assume_alignment", rule_forward, OP_FORWARDS},
    {"memref.distinct_objects", distinct_objects, OP_LANES},
    {NULL},
};
