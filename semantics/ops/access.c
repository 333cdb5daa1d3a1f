// Reading and writing that works alike on tensors and memrefs.
#include "semantics/memory.h"
#include "semantics/ops/rule.h"

// The view of the vector that is one element of a memref.
static const Value *lanes_at(Run *run, const Value *memref, const Term *position) {
  unsigned outer = memref->rank - memref->lane_rank;
  Term start[MOST_RANK];
  View *view;
  Value *lanes = memref_derive(run, memref, memref->lane_rank, memref->sizes + outer, &view);
  for (unsigned d = 0; d < memref->rank; d++)
    start[d] = d < outer ? position[d] : run->terms->zero;
  view->offset = memref_linear(run->terms, memref, start);
  for (unsigned d = 0; d < lanes->rank; d++)
    view->strides[d] = memref->view->strides[outer + d];
  return lanes;
}

static unsigned check_position(Op *op, const Value *base, const Term *position) {
  unsigned outer = base->rank - base->lane_rank;
  op_require(op, sizes_hold(op->terms, outer, base->sizes, position), "an index is out of bounds");
  return outer;
}

const Value *shaped_load(Op *op, const Value *base, const Term *position) {
  Run *run = op->run;
  unsigned outer = check_position(op, base, position);
  if (base->kind == VALUE_TENSOR)
    return value_part(run, base, outer, position, base->lane_rank ? VALUE_VECTOR : VALUE_SCALAR);
  if (!base->lane_rank)
    return value_scalar(run, base->type, memory_load(run, base, position, op->terms->yes));
  Value *vector = memory_read(run, lanes_at(run, base, position), NULL);
  vector->kind = VALUE_VECTOR;
  return vector;
}

void shaped_store(Op *op, const Value *base, const Term *position, const Value *value) {
  Run *run = op->run;
  unsigned outer = check_position(op, base, position);
  if (base->kind == VALUE_TENSOR)
    op->out[0] = value_with_part(run, base, outer, position, value, op->terms->yes);
  else if (base->lane_rank)
    memory_write(run, lanes_at(run, base, position), value, NULL);
  else
    memory_store(run, base, position, op->terms->yes, value->element);
}

void shaped_assume_near(Op *op, Term position) {
  Run *run = op->run;
  Terms *terms = op->terms;
  unsigned width = terms->index_width - 3;
  if (!run->options.is_original || term_fits(terms, position, width, true) == terms->yes)
    return;
  run_reads(run, READING_TRANSFER_BOUNDS);
  run_assume(run, term_fits(terms, position, width, true));
  for (unsigned i = 0; i < run->argument_count; i++)
    for (unsigned d = 0; d < run->arguments[i]->rank; d++)
      run_assume(run, term_fits(terms, run->arguments[i]->sizes[d], width, true));
}

const Value *shaped_contents(Op *op, const Value *base) {
  return base->kind == VALUE_MEMREF ? memory_read(op->run, base, NULL) : base;
}

void shaped_assign(Op *op, const Value *base, const Value *contents, unsigned result) {
  if (base->kind == VALUE_MEMREF)
    memory_write(op->run, base, contents, NULL);
  else
    op->out[result] = contents;
}
