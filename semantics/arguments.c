// A function's arguments, made of inputs, and the symbols that it can refer to.
#include "core/ir.h"
#include "semantics/memory.h"

// How far apart arguments lie when they may not overlap.
#define APART ((Wide)1 << 44)

static InputKey key_of(Role role, unsigned number, unsigned part) {
  return (InputKey){{.role = role, .number = number, .part = part}};
}

// An unranked argument is tried at one rank: that of a cast of it, if there is one.
static unsigned guess_rank(Run *run, MlirValue argument) {
  run->guessed_rank = true;
  if (run->partner && run->partner->arguments)
    return run->partner->arguments[mlirBlockArgumentGetArgNumber(argument)]->rank;
  for (MlirOpOperand use = mlirValueGetFirstUse(argument); use.ptr;
       use = mlirOpOperandGetNextUse(use)) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    if (!g_str_has_suffix(ir_name(user), ".cast"))
      continue;
    Shape shape = shape_of(run, mlirValueGetType(mlirOperationGetResult(user, 0)));
    if (!shape.is_unranked)
      return shape.rank;
  }
  return 2;
}

static Value *memref_argument(Run *run, unsigned number, MlirType type, const Shape *shape,
                              const Term *sizes) {
  Terms *terms = run->terms;
  Wide limit = run_index_limit(run), bound = run->options.size_bound;
  View layout = {0};
  if (shape_layout(run, type, shape, &layout)) {
    Term lanes = sizes_product(terms, shape->lane_rank, sizes + shape->rank - shape->lane_rank);
    Wide reach = 1;
    for (unsigned d = shape->rank; d--;) {
      if (!layout.strides[d])
        layout.strides[d] =
            term_multiply(terms, lanes,
                          run_integer(run, key_of(ROLE_STRIDE, number, d), 0,
                                      bound ? bound * bound * bound : limit, reach));
      reach = MIN(MAX(reach, MIN(layout.strides[d]->low, limit) * MAX(sizes[d]->low, 1)), limit);
    }
    if (!layout.offset)
      layout.offset = term_multiply(
          terms, lanes,
          run_integer(run, key_of(ROLE_OFFSET, number, 0), 0, bound ? bound : limit, 0));
  }
  Term base = run_reads(run, READING_ALIASING)
                  ? run_integer(run, key_of(ROLE_BASE, number, 0), 0, INT64_MAX, APART * number)
                  : term_integer(terms, APART * number);
  Block *block = block_new(run, BLOCK_ARGUMENT, storage_heap(run, shape->type), base, NULL);
  Value *memref = memref_new(run, shape, sizes, &layout);
  block->extent = memref_extent(run, memref);
  run_assume(run, term_at_most(terms, block->extent, term_integer(terms, limit)));
  // The allocation may go on past the view, which a reinterpreting cast can reach.
  Term slack = run_integer(run, key_of(ROLE_OFFSET, number, 1), 0, limit, 0);
  block->extent = term_add(terms, block->extent, slack);
  return memref;
}

const Value *run_argument(Run *run, unsigned number, MlirValue argument) {
  Terms *terms = run->terms;
  MlirType type = mlirValueGetType(argument);
  Shape shape = shape_of(run, type);
  if (number > INPUT_MOST_NUMBER)
    run_unsupported(run, "so many arguments");
  if (shape.is_unranked)
    shape.rank = guess_rank(run, argument);
  Wide limit = run_index_limit(run), bound = run->options.size_bound;
  Term sizes[MOST_RANK];
  for (unsigned d = 0; d < shape.rank; d++)
    sizes[d] = shape.sizes[d]
                   ? shape.sizes[d]
                   : run_integer(run, key_of(ROLE_SIZE, number, d), 0, bound ? bound : limit, 0);
  sizes_assume_fit(run, shape.rank, sizes, terms->no);
  if (shape.kind == VALUE_MEMREF)
    return memref_argument(run, number, type, &shape, sizes);
  Domain domain;
  domain_open(run, &domain, shape.rank, sizes);
  Scalar element =
      scalar_input(run, key_of(ROLE_VALUE, number, 0), shape.type, shape.rank, domain.index);
  Value *value = domain_finish(run, &domain, shape.kind, shape.type, element);
  value->lane_rank = shape.lane_rank;
  return value;
}

MlirOperation run_symbol(Run *run, MlirAttribute reference) {
  const char *name = mlirSymbolRefAttrGetRootReference(reference).data;
  MlirOperation found = {(void *)map_find(&run->globals, name)};
  if (found.ptr)
    return found;
  // The subject may be a copy that is newer than its module's function of that name.
  if (ir_symbol_name(run->subject.function) == name)
    return run->subject.function;
  if (run->subject.symbols.ptr) {
    IR_FOR_EACH_OP(op, ir_block(run->subject.symbols, 0)) {
      if (ir_symbol_name(op) != name)
        continue;
      map_set(run->terms, &run->globals, name, op.ptr);
      return op;
    }
  }
  terms_fail(run->terms, "the symbol @%s is not in the module", name);
}
