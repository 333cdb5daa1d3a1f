// The memref ops that make one view from another.
#include "semantics/memory.h"
#include "semantics/ops/reshape.h"

// Only an empty view, or a dimension of one element, can have a layout beyond `index`.
static void assume_layout_fits(Op *op) {
  Terms *terms = op->terms;
  const View *view = op->out[0]->view;
  Term fits = term_fits(terms, view->offset, terms->index_width, true);
  for (unsigned d = 0; d < op->out[0]->rank; d++)
    fits = term_and(terms, fits, term_fits(terms, view->strides[d], terms->index_width, true));
  run_assume(op->run, term_or(terms, op->spoiled, fits));
}

static void subview(Op *op) {
  Terms *terms = op->terms;
  const Value *source = op_take(op);
  Slice slice = op_take_slice(op, source, op_result_type(op, 0));
  Term sizes[MOST_RANK], strides[MOST_RANK];
  unsigned rank = 0;
  for (unsigned d = 0; d < slice.rank; d++) {
    if (slice.kept[d] >= 0) {
      sizes[rank] = slice.sizes[d];
      strides[rank++] = term_multiply(terms, source->view->strides[d], slice.strides[d]);
    }
  }
  View *view;
  op->out[0] = memref_derive(op->run, source, rank, sizes, &view);
  view->offset = memref_linear(terms, source, slice.offsets);
  view->is_partial = terms->yes;
  memcpy(view->strides, strides, rank * sizeof(Term));
  assume_layout_fits(op);
}

static void make_dense(Terms *terms, unsigned rank, const Term *sizes, Term innermost,
                       Term *strides) {
  for (unsigned d = rank; d--;)
    strides[d] = d + 1 == rank ? innermost : term_multiply(terms, strides[d + 1], sizes[d + 1]);
}

static void expand_shape(Op *op) {
  const Value *source = op->in[0];
  Regrouping groups = reshape_take_groups(op, true);
  View *view;
  op->out[0] = memref_derive(op->run, source, groups.rank, groups.sizes, &view);
  make_dense(op->terms, groups.rank, groups.sizes, op->terms->one, view->strides);
  for (unsigned g = 0; g < groups.count; g++) {
    unsigned first = groups.starts[g];
    make_dense(op->terms, groups.starts[g + 1] - first, groups.sizes + first,
               source->view->strides[g], view->strides + first);
  }
  assume_layout_fits(op);
}

// A group's stride is that of its last dimension with several elements, and the others must follow.
static void collapse_shape(Op *op) {
  Terms *terms = op->terms;
  const Value *source = op->in[0];
  Regrouping groups = reshape_take_groups(op, false);
  View *view;
  op->out[0] = memref_derive(op->run, source, groups.rank, groups.sizes, &view);
  Term has_gaps = terms->no;
  for (unsigned g = 0; g < groups.count; g++) {
    unsigned first = groups.starts[g], count = groups.starts[g + 1] - first;
    const Term *sizes = source->sizes + first, *strides = source->view->strides + first;
    Term stride = strides[count - 1], dense[MOST_RANK];
    make_dense(terms, count, sizes, stride, dense);
    if (memcmp(dense, strides, count * sizeof(Term)) != 0) {
      for (unsigned d = 0; d < count; d++)
        stride = term_if(terms, term_differs(terms, sizes[d], terms->one), strides[d], stride);
      make_dense(terms, count, sizes, stride, dense);
    }
    for (unsigned d = 0; d < count; d++)
      has_gaps = term_or(terms, has_gaps,
                         term_and(terms, term_less(terms, terms->one, sizes[d]),
                                  term_differs(terms, strides[d], dense[d])));
    view->strides[g] = stride;
  }
  for (unsigned d = 0; d < source->rank; d++)
    has_gaps = term_and(terms, has_gaps, term_less(terms, terms->zero, source->sizes[d]));
  op_fail_if(op, has_gaps, "the collapsed dimensions are not contiguous");
}

static void reshape(Op *op) {
  Term sizes[MOST_RANK];
  unsigned rank = reshape_take_shape(op, sizes);
  View *view;
  op->out[0] = memref_derive(op->run, op->in[0], rank, sizes, &view);
  make_dense(op->terms, rank, sizes, op->terms->one, view->strides);
}

static void transpose(Op *op) {
  const Value *source = op->in[0];
  MlirAffineMap permutation = op_map(op, "permutation");
  View *view;
  Value *result = memref_derive(op->run, source, source->rank, source->sizes, &view);
  for (unsigned d = 0; d < source->rank; d++) {
    result->sizes[d] = source->sizes[map_dimension(permutation, d)];
    view->strides[d] = source->view->strides[map_dimension(permutation, d)];
  }
  op->out[0] = result;
}

// The layout of a buffer that stands for a tensor is not ours to know.
static void expose_layout(Op *op, const Value *memref) {
  FOR_EACH_BLOCK(op->run, at, memref)
  if (at.block->kind == BLOCK_CAST && !run_reads(op->run, READING_BUFFER_CASTS))
    run_undefined(op->run, at.chosen, "the buffer's layout is unspecified");
}

static void reinterpret_cast(Op *op) {
  const Value *source = op_take(op);
  Term offset, sizes[MOST_RANK];
  op_take_mixed(op, "static_offsets", &offset);
  unsigned rank = op_take_mixed(op, "static_sizes", sizes);
  op_check_sizes(op, rank, sizes);
  expose_layout(op, source);
  View *view;
  op->out[0] = memref_derive(op->run, source, rank, sizes, &view);
  op_take_mixed(op, "static_strides", view->strides);
  view->offset = offset;
  view->is_partial = op->terms->no;
  view->contained = op->terms->no;
}

static void byte_view(Op *op) {
  Terms *terms = op->terms;
  const Value *source = op_take(op);
  Term shift = op_integer(op, op_take(op));
  Shape shape = op_take_shape(op);
  View *view;
  Value *result = memref_derive(op->run, source, shape.rank, shape.sizes, &view);
  result->type = shape.type;
  result->element = scalar_poison(terms, shape.type);
  view->origin = term_add(terms, view->origin, shift);
  view->is_partial = terms->yes;
  view->contained = terms->no;
  make_dense(terms, shape.rank, shape.sizes, terms->one, view->strides);
  op->out[0] = result;
}

static void extract_strided_metadata(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  const Value *source = op->in[0];
  expose_layout(op, source);
  View *view;
  op->out[0] = memref_derive(run, source, 0, NULL, &view);
  view->offset = terms->zero;
  view->is_partial = terms->no;
  view->contained = terms->no;
  op->out[1] = value_index(run, source->view->offset);
  bool is_degenerate = false;
  for (unsigned d = 0; d < source->rank; d++) {
    op->out[2 + d] = value_index(run, source->sizes[d]);
    op->out[2 + source->rank + d] = value_index(run, source->view->strides[d]);
    is_degenerate |=
        source->sizes[d]->high < 1 ||
        (source->sizes[d]->high == 1 &&
         mlirValueGetFirstUse(mlirOperationGetResult(op->op, 2 + source->rank + d)).ptr);
  }
  // Any stride serves a dimension with one element, and any layout an empty view.
  if (is_degenerate && run_is_concrete(run))
    terms->looseness |= LOOSE_ARBITRARY;
}

// Only the equality of pointers means anything, and only within one run.
static void extract_pointer(Op *op) {
  Terms *terms = op->terms;
  Term pointer = terms->zero;
  FOR_EACH_BLOCK(op->run, at, op->in[0]) {
    bool is_external = at.block->kind <= BLOCK_GLOBAL;
    Term owner = is_external ? op->in[0]->view->origin : term_integer(terms, -at.next);
    InputKey key = {
        {.role = ROLE_FRESH, .number = is_external ? at.block->storage->key : INPUT_MOST_NUMBER}};
    Term unknown = term_input(
        terms, &(InputType){key.key, WIDTH_INTEGER, .high = run_index_limit(op->run)}, 1, &owner);
    pointer = term_if(terms, at.chosen, unknown, pointer);
    if (!is_external && run_is_concrete(op->run))
      terms->looseness |= LOOSE_ARBITRARY;
  }
  // A later call may write through it. That holds a proof back, but is no ground to refute.
  if (!run_is_concrete(op->run) && mlirValueGetFirstUse(mlirOperationGetResult(op->op, 0)).ptr)
    memory_escape(op->run, op->in[0]);
  op->out[0] = value_index(op->run, pointer);
}

const OpRow view_ops[] = {
    {"memref.subview", subview, OP_LANES},
    {"memref.expand_shape", expand_shape},
    {"memref.collapse_shape", collapse_shape},
    {"memref.reshape", reshape, OP_STRICT},
    {"memref.transpose", transpose},
    {"memref.reinterpret_cast", reinterpret_cast},
    {"memref.view", byte_view},
    {"memref.extract_strided_metadata", extract_strided_metadata},
    {"memref.extract_aligned_pointer_as_index", extract_pointer, OP_LANES},
    {"vector.type_cast", rule_forward, OP_LANES},
    {NULL},
};
