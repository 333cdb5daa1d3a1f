// The tensor dialect, but for its slices. Ops that memrefs have too are written for both.
#include "semantics/memory.h"
#include "semantics/ops/loop.h"
#include "semantics/ops/reshape.h"

static void fill_with(Op *op, const Value *scalar) {
  Shape shape = op_take_shape(op);
  if (scalar && scalar->rank)
    run_unsupported(op->run, "a vector as the element type");
  Value *result = value_new(op->run, shape.kind, shape.type, shape.rank, shape.sizes);
  result->element = scalar ? scalar->element : scalar_uninitialised(op->run, shape.type);
  op->out[0] = result;
}

static void empty(Op *op) { fill_with(op, NULL); }

static void splat(Op *op) { fill_with(op, op_take(op)); }

static void allocate(Op *op) {
  if (op->count && op->in[0]->kind == VALUE_TENSOR)
    rule_forward(op);
  else
    empty(op);
}

static void dimension(Op *op) {
  Terms *terms = op->terms;
  const Value *source = op->in[0];
  Term index = value_integer(terms, op->in[1]), size = terms->zero;
  unsigned rank = source->rank - source->lane_rank;
  bool is_ranked = mlirShapedTypeHasRank(mlirValueGetType(mlirOperationGetOperand(op->op, 0)));
  Term is_unknown = term_or(terms, op->in[1]->element.poison, is_ranked ? terms->no : op->spoiled);
  run_undefined(op->run,
                term_or(terms, is_unknown,
                        term_not(terms, term_within(terms, index, term_integer(terms, rank)))),
                "there is no such dimension");
  for (unsigned d = 0; d < rank; d++)
    size =
        d ? term_if(terms, term_equal(terms, index, term_integer(terms, d)), source->sizes[d], size)
          : source->sizes[0];
  op->out[0] = value_index(op->run, size);
}

static void rank_of(Op *op) {
  op->out[0] =
      value_index(op->run, term_integer(op->terms, op->in[0]->rank - op->in[0]->lane_rank));
}

static void load(Op *op) {
  const Value *base = op_take(op);
  Term position[MOST_RANK];
  op_take_integers(op, base->rank - base->lane_rank, position);
  op->out[0] = shaped_load(op, base, position);
}

static void store(Op *op) {
  const Value *value = op_take(op), *base = op_take(op);
  Term position[MOST_RANK];
  op_take_integers(op, base->rank - base->lane_rank, position);
  shaped_store(op, base, position, value);
}

static void from_elements(Op *op) {
  Shape shape = shape_of(op->run, op_result_type(op, 0));
  if (shape.lane_rank)
    run_unsupported(op->run, "a vector as the element type");
  if (sizes_count(shape.rank, shape.sizes, op->count) != op->count)
    run_unsupported(op->run, "listing the elements of a scalable vector");
  Term *values = TERMS_NEW(op->terms, Term, 2 * op->count), *poisons = values + op->count;
  for (unsigned i = 0; i < op->count; i++) {
    values[i] = op->in[i]->element.value;
    poisons[i] = op->in[i]->element.poison;
  }
  op->out[0] = value_listed(op->run, shape.kind, shape.type, shape.rank, shape.sizes, op->count,
                            values, poisons);
}

static void generate(Op *op) {
  Shape shape = op_take_shape(op);
  op_check_body(op);
  Domain domain;
  result_open(op, &domain, shape.rank, shape.sizes);
  result_close(op, &domain, op_yield_at(op, shape.rank, domain.index));
}

static void pad(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  const Value *source = op_take(op);
  Term low[MOST_RANK], high[MOST_RANK], sizes[MOST_RANK], position[MOST_RANK];
  unsigned rank = op_take_mixed(op, "static_low", low);
  op_take_mixed(op, "static_high", high);
  for (unsigned d = 0; d < rank; d++) {
    op_require(op, term_and(terms, term_is_natural(terms, low[d]), term_is_natural(terms, high[d])),
               "the padding is negative");
    sizes[d] = term_add(terms, term_add(terms, low[d], source->sizes[d]), high[d]);
    op_assume_fits(
        op, sizes[d],
        term_less(terms, term_integer(terms, run_index_limit(run) >> 16), source->sizes[d]));
  }
  op_check_body(op);
  Domain domain;
  result_open(op, &domain, rank, sizes);
  Term is_inside = terms->yes, outer = run->guard;
  for (unsigned d = 0; d < rank; d++) {
    position[d] = term_subtract(terms, domain.index[d], low[d]);
    is_inside = term_and(terms, is_inside, term_is_natural(terms, position[d]));
    if (high[d] != terms->zero)
      is_inside = term_and(terms, is_inside, term_less(terms, position[d], source->sizes[d]));
  }
  Scalar element = value_at(run, source, position);
  run->guard = term_and(terms, outer, term_not(terms, is_inside));
  if (run->guard != terms->no)
    element = scalar_choose(terms, is_inside, element, op_yield_at(op, rank, domain.index));
  run->guard = outer;
  result_close(op, &domain, element);
}

static void concatenate(Op *op) {
  Terms *terms = op->terms;
  unsigned axis = op_number(op, "dim"), rank = op->in[0]->rank;
  Term sizes[MOST_RANK], position[MOST_RANK], start = terms->zero;
  memcpy(sizes, op->in[0]->sizes, rank * sizeof(Term));
  for (unsigned i = 1; i < op->count; i++) {
    sizes[axis] = term_add(terms, sizes[axis], op->in[i]->sizes[axis]);
    for (unsigned d = 0; d < rank; d++)
      if (d != axis)
        op_fail_if(op, term_differs(terms, sizes[d], op->in[i]->sizes[d]),
                   "the operands' sizes differ");
  }
  op_assume_fits(op, sizes[axis], terms->yes);
  Domain domain;
  result_open(op, &domain, rank, sizes);
  memcpy(position, domain.index, rank * sizeof(Term));
  Scalar element = value_at(op->run, op->in[0], position);
  for (unsigned i = 1; i < op->count; i++) {
    start = term_add(terms, start, op->in[i - 1]->sizes[axis]);
    position[axis] = term_subtract(terms, domain.index[axis], start);
    element = scalar_choose(terms, term_is_natural(terms, position[axis]),
                            value_at(op->run, op->in[i], position), element);
  }
  result_close(op, &domain, element);
}

static void reshape(Op *op) {
  Term sizes[MOST_RANK];
  unsigned rank = reshape_take_shape(op, sizes);
  op->out[0] = value_reshape(op->run, op->in[0], rank, sizes);
}

static void regroup(Op *op) {
  Terms *terms = op->terms;
  const Value *source = op->in[0];
  bool expands = op->row->variant;
  Regrouping groups = reshape_take_groups(op, expands);
  Domain domain;
  Term position[MOST_RANK];
  result_open(op, &domain, groups.rank, groups.sizes);
  for (unsigned d = 0; d < source->rank; d++)
    position[d] = terms->zero;
  for (unsigned g = 0; g < groups.count; g++) {
    unsigned first = groups.starts[g], length = groups.starts[g + 1] - first;
    if (expands)
      position[g] = position_flatten(terms, length, groups.sizes + first, domain.index + first);
    else
      position_unflatten(terms, length, source->sizes + first, domain.index[g], position + first);
  }
  result_close(op, &domain, value_at(op->run, source, position));
}

// Where the element at `position` of the gathered slices lies in the whole tensor.
static void scattered_position(Op *op, const Value *indices, const Numbers *axes, unsigned rank,
                               unsigned slices_rank, const Term *position, Term *whole) {
  Terms *terms = op->terms;
  unsigned batch = indices->rank - 1, next = batch, axis = 0;
  Term at[MOST_RANK];
  memcpy(at, position, batch * sizeof(Term));
  for (unsigned d = 0; d < rank; d++) {
    if (axis == axes->count || axes->at[axis] != d) {
      whole[d] = position[next++];
      continue;
    }
    at[batch] = term_integer(terms, axis++);
    Scalar coordinate = value_at(op->run, indices, at);
    whole[d] = term_if(terms, coordinate.poison, term_integer(terms, -1),
                       term_from_bits(terms, coordinate.value, true));
    next += slices_rank == batch + rank;
  }
}

static unsigned gathered_sizes(Op *op, const Value *whole, const Value *indices,
                               const Numbers *axes, unsigned rank, Term *sizes) {
  unsigned count = indices->rank - 1, axis = 0;
  bool keeps_units = rank == count + whole->rank;
  memcpy(sizes, indices->sizes, count * sizeof(Term));
  for (unsigned d = 0; d < whole->rank; d++) {
    bool is_gathered = axis < axes->count && axes->at[axis] == d;
    axis += is_gathered;
    if (!is_gathered || keeps_units)
      sizes[count++] = is_gathered ? op->terms->one : whole->sizes[d];
  }
  return count;
}

static void gather(Op *op) {
  const Value *source = op->in[0], *indices = op->in[1];
  Numbers axes = op_numbers(op, "gather_dims");
  Term sizes[MOST_RANK], position[MOST_RANK];
  unsigned rank = gathered_sizes(op, source, indices, &axes,
                                 shape_of(op->run, op_result_type(op, 0)).rank, sizes);
  Domain domain;
  result_open(op, &domain, rank, sizes);
  scattered_position(op, indices, &axes, source->rank, rank, domain.index, position);
  run_undefined(op->run,
                term_not(op->terms, sizes_hold(op->terms, source->rank, source->sizes, position)),
                "an index is out of bounds");
  result_close(op, &domain, value_at(op->run, source, position));
}

static void scatter(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  const Value *source = op->in[0], *result = op->in[1], *indices = op->in[2];
  Numbers axes = op_numbers(op, "scatter_dims");
  Term sizes[MOST_RANK], position[MOST_RANK];
  unsigned rank = gathered_sizes(op, result, indices, &axes, source->rank, sizes);
  op_fail_if(op, sizes_differ(terms, rank, sizes, source->sizes), "the operands' sizes differ");
  const Value *mark = value_scalar(run, (Element){1}, scalar_defined(terms, terms->yes));
  Value *written = value_new(run, VALUE_TENSOR, mark->type, result->rank, result->sizes);
  written->element = scalar_defined(terms, terms->no);
  for (Walk walk = walk_start(run, rank, sizes); walk_next(run, &walk);) {
    scattered_position(op, indices, &axes, result->rank, rank, walk.index, position);
    Term is_bad =
        term_or(terms, term_not(terms, sizes_hold(terms, result->rank, result->sizes, position)),
                value_at(run, written, position).value);
    run_undefined(run, term_and(terms, walk.active, is_bad),
                  "an index is out of bounds or repeated");
    written = value_with_part(run, written, result->rank, position, mark, walk.active);
    const Value *element = value_scalar(run, source->type, value_at(run, source, walk.index));
    result = value_with_part(run, result, result->rank, position, element, walk.active);
  }
  op->out[0] = result;
}

const OpRow tensor_ops[] = {
    {"tensor.empty", empty},
    {"tensor.splat", splat},
    {"bufferization.alloc_tensor", allocate, OP_LANES},
    {"tensor.cast", rule_forward, OP_LANES},
    {"memref.cast", rule_forward, OP_LANES},
    {"memref.memory_space_cast", rule_forward, OP_LANES},
    {"tensor.dim", dimension, OP_LANES | OP_PARTIAL},
    {"memref.dim", dimension, OP_LANES | OP_PARTIAL},
    {"tensor.rank", rank_of, OP_LANES},
    {"memref.rank", rank_of, OP_LANES},
    {"tensor.extract", load, OP_LANES},
    {"memref.load", load, OP_LANES | OP_ACCESSES},
    {"tensor.insert", store, OP_LANES},
    {"memref.store", store, OP_LANES | OP_ACCESSES | OP_EFFECTS},
    {"tensor.from_elements", from_elements},
    {"vector.from_elements", from_elements},
    {"tensor.generate", generate, OP_PARTIAL},
    {"tensor.pad", pad, OP_PARTIAL},
    {"tensor.yield"},
    {"tensor.concat", concatenate},
    {"tensor.reshape", reshape},
    {"tensor.expand_shape", regroup, 0, true},
    {"tensor.collapse_shape", regroup, 0, false},
    {"tensor.gather", gather, OP_STRICT},
    {"tensor.scatter", scatter, OP_STRICT},
    {NULL},
};
