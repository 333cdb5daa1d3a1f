// vector.transfer_read and vector.transfer_write, and the plain and masked loads and stores.
#include "semantics/memory.h"
#include "semantics/ops/rule.h"

// A box of lanes laid over a tensor or memref, which all of these ops come down to.
typedef struct {
  const Value *base;
  Term start[MOST_RANK];
  unsigned rank;            // of the window, which has the vector's dimensions but for broadcasts
  unsigned axes[MOST_RANK]; // the dimension of `base` that each one runs along, ascending
  Term sizes[MOST_RANK];
  const Value *mask; // the lanes that are accessed, over the window; null for all
} Window;

// Lanes past the end are never accessed, and leaving them out keeps the view's rows apart.
static const Value *window_view(Op *op, const Window *window) {
  Terms *terms = op->terms;
  const Value *base = window->base;
  Term sizes[MOST_RANK];
  bool is_small = sizes_count(window->rank, window->sizes, 64) >= 0;
  for (unsigned d = 0; d < window->rank; d++)
    sizes[d] = is_small || window->rank == 1
                   ? window->sizes[d]
                   : term_minimum(terms, window->sizes[d], base->sizes[window->axes[d]]);
  View *view;
  Value *memref = memref_derive(op->run, base, window->rank, sizes, &view);
  view->offset = memref_linear(terms, base, window->start);
  for (unsigned d = 0; d < window->rank; d++)
    view->strides[d] = base->view->strides[window->axes[d]];
  return memref;
}

// Lanes that are not accessed hold anything.
static const Value *window_read(Op *op, const Window *window) {
  if (window->base->kind == VALUE_MEMREF)
    return memory_read(op->run, window_view(op, window), window->mask);
  Domain domain;
  Term position[MOST_RANK];
  domain_open(op->run, &domain, window->rank, window->sizes);
  memcpy(position, window->start, sizeof position);
  for (unsigned d = 0; d < window->rank; d++)
    position[window->axes[d]] = term_add(op->terms, position[window->axes[d]], domain.index[d]);
  return domain_finish(op->run, &domain, VALUE_VECTOR, window->base->type,
                       value_at(op->run, window->base, position));
}

// `data` is over the window. For a tensor, this sets the op's result.
static void window_write(Op *op, const Window *window, const Value *data) {
  Run *run = op->run;
  Terms *terms = op->terms;
  const Value *base = window->base;
  if (base->kind == VALUE_MEMREF) {
    memory_write(run, window_view(op, window), data, window->mask);
    return;
  }
  Domain domain;
  Term lane[MOST_RANK], is_written = terms->yes;
  domain_open(run, &domain, base->rank, base->sizes);
  for (unsigned axis = 0, d = 0; axis < base->rank; axis++) {
    bool is_spanned = d < window->rank && window->axes[d] == axis;
    Term distance = term_subtract(terms, domain.index[axis], window->start[axis]);
    is_written = term_and(terms, is_written,
                          is_spanned ? term_within(terms, distance, window->sizes[d])
                                     : term_is_zero(terms, distance));
    if (is_spanned)
      lane[d++] = distance;
  }
  if (window->mask)
    is_written = term_and(terms, is_written, value_at(run, window->mask, lane).value);
  Scalar element = scalar_choose(terms, is_written, value_at(run, data, lane),
                                 value_at(run, base, domain.index));
  op->out[0] = domain_finish(run, &domain, VALUE_TENSOR, base->type, element);
}

static Term window_holds(Op *op, const Window *window, unsigned d, Term lane) {
  unsigned axis = window->axes[d];
  return term_within(op->terms, term_add(op->terms, window->start[axis], lane),
                     window->base->sizes[axis]);
}

static Window window_at(Op *op, const Value *base, const Term *position) {
  Window window = {base};
  for (unsigned d = 0; d < base->rank; d++)
    window.start[d] = d < (unsigned)(base->rank - base->lane_rank) ? position[d] : op->terms->zero;
  return window;
}

// Whether the start is within `base` in the dimensions that the window does not span.
static Term start_holds(Op *op, const Window *window) {
  Term holds = op->terms->yes;
  for (unsigned axis = 0, d = 0; axis < window->base->rank; axis++) {
    if (d < window->rank && window->axes[d] == axis)
      d++;
    else
      holds = term_and(op->terms, holds,
                       term_within(op->terms, window->start[axis], window->base->sizes[axis]));
  }
  return holds;
}

static Term mask_at(Op *op, const Value *mask, const Term *lane) {
  return mask ? op_condition(op, value_scalar(op->run, mask->type, value_at(op->run, mask, lane)))
              : op->terms->yes;
}

static const Value *finish_mask(Op *op, Domain *domain, Term is_accessed) {
  return domain_finish(op->run, domain, VALUE_VECTOR, (Element){1},
                       scalar_defined(op->terms, is_accessed));
}

typedef struct {
  Window window;
  Shape vector;
  int sources[MOST_RANK]; // the window's dimension for each of the vector's, or -1 for a broadcast
  const Value *outer_mask;
} Transfer;

static void find_axes(Op *op, Transfer *transfer) {
  Window *window = &transfer->window;
  const Value *base = window->base;
  MlirAffineMap map = op_map(op, "permutation_map");
  unsigned mapped = mlirAffineMapGetNumResults(map);
  for (unsigned v = 0; v < transfer->vector.rank; v++)
    transfer->sources[v] = -1;
  for (unsigned axis = 0; axis < base->rank; axis++) {
    for (unsigned v = 0; v < transfer->vector.rank; v++) {
      if ((v < mapped ? map_dimension(map, v) : (int)(base->rank + v - transfer->vector.rank)) !=
          (int)axis)
        continue;
      if (v >= mapped && transfer->vector.sizes[v] != base->sizes[axis])
        run_unsupported(op->run, "a transfer that changes the element type");
      transfer->sources[v] = (int)window->rank;
      window->axes[window->rank] = axis;
      window->sizes[window->rank++] = transfer->vector.sizes[v];
    }
  }
  if (transfer->vector.type.width != base->type.width ||
      transfer->vector.type.format != base->type.format ||
      transfer->vector.rank != mapped + base->lane_rank)
    run_unsupported(op->run, "a transfer that changes the element type");
}

// The lanes that the masks select, less those out of bounds.
static void find_accessed(Op *op, Transfer *transfer, const Value *own_mask) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Window *window = &transfer->window;
  MlirAttribute in_bounds = ir_attribute(op->op, "in_bounds");
  for (unsigned d = 0; d < window->rank; d++)
    shaped_assume_near(op, window->start[window->axes[d]]);
  if (own_mask && transfer->outer_mask && !run_reads(run, READING_MASKED_LANES))
    own_mask = NULL;
  Domain domain;
  domain_open(run, &domain, window->rank, window->sizes);
  domain.index[window->rank] = terms->zero; // the mask of a pure broadcast has one lane
  Term is_active = term_and(terms, mask_at(op, own_mask, domain.index),
                            mask_at(op, transfer->outer_mask, domain.index));
  Term is_inside = terms->yes, is_broken = terms->no;
  for (intptr_t v = 0; v < mlirArrayAttrGetNumElements(in_bounds); v++) {
    int d = transfer->sources[v];
    if (d < 0)
      continue;
    Term holds = window_holds(op, window, d, domain.index[d]),
         start = window->start[window->axes[d]];
    Term is_sane =
        term_fits(terms, term_add(terms, start, domain.index[d]), terms->index_width - 1, false);
    bool is_promised = mlirBoolAttrGetValue(mlirArrayAttrGetElement(in_bounds, v));
    is_broken = term_or(terms, is_broken, term_not(terms, is_promised ? holds : is_sane));
    if (!is_promised || (run->options.flipped & readings_of(READING_TRANSFER_BOUNDS)))
      is_inside = term_and(terms, is_inside, holds);
  }
  Term is_astray = term_not(terms, start_holds(op, window));
  if (term_or(terms, is_broken, is_astray) != terms->no &&
      !run_reads(run, READING_TRANSFER_BOUNDS)) {
    is_broken = terms->no;
    is_astray = term_and(terms, is_astray, term_and(terms, is_active, is_inside));
  }
  run_undefined(run, is_astray, "an index that the vector does not run along is out of bounds");
  run_undefined(run, term_and(terms, is_active, is_broken),
                "an active lane breaks in_bounds, or its index is negative or overflows");
  window->mask = finish_mask(op, &domain, term_and(terms, is_active, is_inside));
}

// Anything may replace a poison tensor, so a transfer must be defined on the smallest of its type.
// Whether even its static sizes can back `in_bounds` is open, so the old side may not count on
// them.
static const Value *take_base(Op *op) {
  MlirType type = mlirValueGetType(mlirOperationGetOperand(op->op, op->next));
  Value *base = value_copy(op->run, op_take(op));
  for (unsigned d = 0; d + base->lane_rank < base->rank && base->kind == VALUE_TENSOR; d++)
    if (op->run->options.is_original || mlirShapedTypeIsDynamicDim(type, d))
      base->sizes[d] = term_if(op->terms, base->spoiled, op->terms->zero, base->sizes[d]);
  return base;
}

static Transfer take_transfer(Op *op, MlirType vector, bool is_read) {
  const Value *base = take_base(op);
  Term position[MOST_RANK];
  op->is_strict = true;
  op_take_integers(op, base->rank - base->lane_rank, position);
  op->is_strict = base->kind == VALUE_MEMREF;
  Transfer transfer = {window_at(op, base, position), shape_of(op->run, vector),
                       .outer_mask = op->run->mask};
  if (transfer.vector.rank == MOST_RANK)
    run_unsupported(op->run, "a rank above 15");
  find_axes(op, &transfer);
  op->next += is_read;
  find_accessed(op, &transfer, op->next < op->count ? op_take(op) : NULL);
  return transfer;
}

static void transfer_read(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Transfer transfer = take_transfer(op, op_result_type(op, 0), true);
  const Value *read = window_read(op, &transfer.window), *base = transfer.window.base;
  const Value *padding = op->in[1 + base->rank - base->lane_rank];
  Domain domain;
  Term lane[MOST_RANK] = {terms->zero};
  result_open(op, &domain, 0, NULL);
  for (unsigned v = 0; v < domain.rank; v++)
    if (transfer.sources[v] >= 0)
      lane[transfer.sources[v]] = domain.index[v];
  Scalar element = scalar_choose(
      terms, value_at(run, transfer.window.mask, lane).value, value_at(run, read, lane),
      value_at(run, padding, domain.index + domain.rank - padding->rank));
  if (transfer.outer_mask && (run->passthru || run_reads(run, READING_MASKED_LANES)))
    element = scalar_choose(terms, value_at(run, transfer.outer_mask, lane).value, element,
                            run->passthru ? value_at(run, run->passthru, domain.index)
                                          : scalar_poison(terms, base->type));
  result_close(op, &domain, element);
}

static void transfer_write(Op *op) {
  const Value *vector = op_take(op);
  Transfer transfer =
      take_transfer(op, mlirValueGetType(mlirOperationGetOperand(op->op, 0)), false);
  Domain domain;
  Term position[MOST_RANK];
  domain_open(op->run, &domain, transfer.window.rank, transfer.window.sizes);
  for (unsigned v = 0; v < vector->rank; v++)
    position[v] = transfer.sources[v] < 0 ? op->terms->zero : domain.index[transfer.sources[v]];
  window_write(op, &transfer.window,
               domain_finish(op->run, &domain, VALUE_VECTOR, vector->type,
                             value_at(op->run, vector, position)));
}

// The vector runs along the last dimensions. Any that it has beyond those must be of one lane.
static Window contiguous_window(Op *op, const Value *base, const Term *position, unsigned rank,
                                const Term *sizes, const Value *mask, bool may_escape) {
  Terms *terms = op->terms;
  Window window = window_at(op, base, position);
  for (unsigned d = 0; mask && d < base->rank; d++)
    shaped_assume_near(op, window.start[d]);
  unsigned extra = rank > base->rank ? rank - base->rank : 0;
  if (sizes_count(extra, sizes, 1) != 1)
    run_unsupported(op->run, "a vector of higher rank than the memref");
  for (; window.rank + extra < rank; window.rank++) {
    window.axes[window.rank] = base->rank + extra + window.rank - rank;
    window.sizes[window.rank] = sizes[extra + window.rank];
  }
  Domain domain;
  Term lane[MOST_RANK], is_inside = start_holds(op, &window);
  domain_open(op->run, &domain, window.rank, window.sizes);
  for (unsigned d = 0; d < rank; d++)
    lane[d] = d < extra ? terms->zero : domain.index[d - extra];
  for (unsigned d = 0; d < window.rank; d++)
    is_inside = term_and(terms, is_inside, window_holds(op, &window, d, domain.index[d]));
  Term is_active = mask_at(op, mask, lane);
  if (may_escape && is_inside != terms->yes && !run_reads(op->run, READING_VECTOR_LOAD_BOUNDS))
    is_active = is_inside;
  run_undefined(op->run, term_and(terms, is_active, term_not(terms, is_inside)),
                "a lane is out of bounds");
  window.mask = finish_mask(op, &domain, is_active);
  return window;
}

const Value *vector_load(Op *op, const Value *base, const Term *position, const Value *mask,
                         const Value *otherwise) {
  Run *run = op->run;
  Shape shape = shape_of(run, op_result_type(op, 0));
  Window window = contiguous_window(op, base, position, shape.rank, shape.sizes, mask, !mask);
  const Value *read = window_read(op, &window);
  Domain domain;
  domain_open(run, &domain, shape.rank, shape.sizes);
  const Term *lane = domain.index + shape.rank - window.rank;
  Scalar element = scalar_choose(
      op->terms, value_at(run, window.mask, lane).value, value_at(run, read, lane),
      otherwise ? value_at(run, otherwise, domain.index) : scalar_poison(op->terms, shape.type));
  return domain_finish(run, &domain, VALUE_VECTOR, shape.type, element);
}

void vector_store(Op *op, const Value *base, const Term *position, const Value *mask,
                  const Value *data) {
  Window window = contiguous_window(op, base, position, data->rank, data->sizes, mask, false);
  window_write(op, &window, value_reshape(op->run, data, window.rank, window.sizes));
}

enum { LOAD, STORE, MASKED_LOAD, MASKED_STORE };

static void access_contiguous(Op *op) {
  int variant = op->row->variant;
  const Value *data = variant == STORE ? op_take(op) : NULL, *base = op_take(op);
  Term position[MOST_RANK];
  op_take_integers(op, base->rank - base->lane_rank, position);
  const Value *mask = variant >= MASKED_LOAD ? op_take(op) : NULL;
  data = mask ? op_take(op) : data;
  if (op->result_count)
    op->out[0] = vector_load(op, base, position, mask, data);
  else
    vector_store(op, base, position, mask, data);
}

enum { READS = OP_ACCESSES | OP_LANES, WRITES = READS | OP_EFFECTS };

const OpRow transfer_ops[] = {
    {"vector.transfer_read", transfer_read, READS | OP_MASKABLE | OP_PARTIAL},
    {"vector.transfer_write", transfer_write, WRITES | OP_MASKABLE | OP_PARTIAL},
    {"vector.load", access_contiguous, READS, LOAD},
    {"vector.store", access_contiguous, WRITES, STORE},
    {"vector.maskedload", access_contiguous, READS, MASKED_LOAD},
    {"vector.maskedstore", access_contiguous, WRITES, MASKED_STORE},
    {NULL},
};
