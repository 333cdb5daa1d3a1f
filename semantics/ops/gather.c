// Vector accesses whose lanes each have an index of their own in the last dimension: gather and
// scatter, and expandload and compressstore, whose index counts the active lanes so far.
#include "semantics/memory.h"
#include "semantics/ops/rule.h"

typedef struct {
  const Value *base, *indices, *mask, *vector;
  Term start[MOST_RANK];
} Access;

static Access take_access(Op *op) {
  Access access = {op_take(op)};
  op_take_integers(op, access.base->rank, access.start);
  access.indices = op->row->variant ? op_take(op) : NULL;
  access.mask = op_take(op);
  access.vector = op_take(op);
  if (!access.base->rank || (!access.indices && access.vector->rank != 1))
    run_unsupported(op->run, "this rank");
  return access;
}

static Term active_before(Op *op, const Access *access, Term lane) {
  Terms *terms = op->terms;
  Term count = terms->zero;
  for (Walk walk = walk_start(op->run, 1, access->mask->sizes); walk_next(op->run, &walk);) {
    Term counts = term_and(terms, term_less(terms, walk.index[0], lane),
                           value_at(op->run, access->mask, walk.index).value);
    count = term_add(terms, count, term_from_bits(terms, counts, false));
  }
  return count;
}

// Finds where a lane goes, and returns whether it is active.
static Term locate_lane(Op *op, const Access *access, const Term *lane, Term exists,
                        Term *position) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Scalar active = value_at(run, access->mask, lane);
  if (run->mask) {
    Scalar outer = value_at(run, run->mask, lane);
    active = (Scalar){term_and(terms, active.value, outer.value),
                      term_or(terms, active.poison, outer.poison)};
  }
  run_undefined(run, term_and(terms, exists, active.poison), "the mask is poison");
  active.value = term_and(terms, exists, active.value);
  Scalar index =
      access->indices ? value_at(run, access->indices, lane) : scalar_defined(terms, NULL);
  unsigned last = access->base->rank - 1;
  memcpy(position, access->start, sizeof access->start);
  position[last] = term_add(terms, position[last],
                            index.value ? term_from_bits(terms, index.value, true)
                                        : active_before(op, access, lane[0]));
  Term is_inside = sizes_hold(terms, last + 1, access->base->sizes, position);
  run_undefined(
      run, term_and(terms, active.value, term_or(terms, index.poison, term_not(terms, is_inside))),
      "an active lane is out of bounds");
  return active.value;
}

static void gather(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Access access = take_access(op);
  Domain domain;
  Term position[MOST_RANK];
  result_open(op, &domain, 0, NULL);
  Term is_active = locate_lane(op, &access, domain.index, terms->yes, position);
  Scalar element = access.base->kind == VALUE_MEMREF
                       ? memory_load(run, access.base, position, is_active)
                       : value_at(run, access.base, position);
  element = scalar_choose(terms, is_active, element, value_at(run, access.vector, domain.index));
  if (run->mask && (run->passthru || run_reads(run, READING_MASKED_LANES)))
    element = scalar_choose(terms, value_at(run, run->mask, domain.index).value, element,
                            run->passthru ? value_at(run, run->passthru, domain.index)
                                          : scalar_poison(terms, access.base->type));
  result_close(op, &domain, element);
}

static void scatter(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Access access = take_access(op);
  const Value *base = access.base;
  Term position[MOST_RANK];
  const Value *mark = value_scalar(run, (Element){1}, scalar_defined(terms, terms->yes));
  Value *written = value_new(run, VALUE_TENSOR, mark->type, 1, base->sizes + base->rank - 1);
  written->element = scalar_defined(terms, terms->no);
  for (Walk walk = walk_start(run, access.vector->rank, access.vector->sizes);
       walk_next(run, &walk);) {
    Term is_active = locate_lane(op, &access, walk.index, walk.active, position);
    if (access.indices) {
      const Term *last = position + base->rank - 1;
      run_undefined(run, term_and(terms, is_active, value_at(run, written, last).value),
                    "two active lanes have one index");
      written = value_with_part(run, written, 1, last, mark, is_active);
    }
    Scalar element = value_at(run, access.vector, walk.index);
    if (base->kind == VALUE_MEMREF)
      memory_store(run, base, position, is_active, element);
    else
      base = value_with_part(run, base, base->rank, position,
                             value_scalar(run, base->type, element), is_active);
  }
  if (op->result_count)
    op->out[0] = base;
}

const OpRow gather_ops[] = {
    {"vector.gather", gather, OP_STRICT | OP_MASKABLE, true},
    {"vector.expandload", gather, OP_STRICT, false},
    {"vector.scatter", scatter, OP_STRICT | OP_EFFECTS, true},
    {"vector.compressstore", scatter, OP_STRICT | OP_EFFECTS, false},
    {NULL},
};
