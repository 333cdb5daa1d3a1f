// Where the elements of a view lie, by its offset, sizes and strides.
#include "semantics/memory.h"

Term memref_linear(Terms *terms, const Value *memref, const Term *position) {
  Term linear = memref->view->offset;
  for (unsigned d = 0; d < memref->rank; d++)
    linear = term_add(terms, linear, term_multiply(terms, position[d], memref->view->strides[d]));
  return linear;
}

Term memref_nests(Terms *terms, const Value *memref) {
  const Term *sizes = memref->sizes, *strides = memref->view->strides;
  Term nests = terms->yes, reach[MOST_RANK], span[MOST_RANK];
  bool is_dense = true;
  for (unsigned d = 0; d < memref->rank; d++) {
    span[d] = term_maximum(terms, strides[d], term_scale(terms, strides[d], -1));
    reach[d] = term_multiply(terms, term_offset(terms, sizes[d], -1), span[d]);
    is_dense &=
        strides[d] ==
        (d + 1 == memref->rank ? terms->one : term_multiply(terms, strides[d + 1], sizes[d + 1]));
  }
  for (unsigned d = 0; d < memref->rank && !is_dense; d++) {
    Term below = terms->zero;
    for (unsigned e = 0; e < memref->rank; e++)
      if (e != d)
        below =
            term_add(terms, below,
                     term_if(terms, term_at_most(terms, span[e], span[d]), reach[e], terms->zero));
    nests = term_and(terms, nests,
                     term_or(terms, term_at_most(terms, sizes[d], terms->one),
                             term_less(terms, below, span[d])));
  }
  return nests;
}

Term memref_extent(Run *run, const Value *memref) {
  Terms *terms = run->terms;
  Term last[MOST_RANK];
  for (unsigned d = 0; d < memref->rank; d++)
    last[d] = term_offset(terms, memref->sizes[d], -1);
  return term_offset(terms, memref_linear(terms, memref, last), 1);
}

Value *memref_new(Run *run, const Shape *shape, const Term *sizes, const View *layout) {
  Terms *terms = run->terms;
  Value *memref = value_new(run, VALUE_MEMREF, shape->type, shape->rank, sizes);
  View *view = TERMS_NEW(terms, View, 1);
  *view = (View){term_integer(terms, run->block_count - 1), run->blocks[run->block_count - 1]->base,
                 layout->offset ? layout->offset : terms->zero, terms->yes, terms->no};
  Term dense = terms->one;
  for (unsigned d = shape->rank; d--;) {
    view->strides[d] = layout->strides[d] ? layout->strides[d] : dense;
    if (view->strides[d]->high < 0 || view->offset->high < 0)
      run_unsupported(run, "a buffer with a negative stride or offset");
    dense = d ? term_multiply(terms, view->strides[d], sizes[d]) : dense;
  }
  memref->lane_rank = shape->lane_rank;
  memref->element = scalar_poison(terms, shape->type);
  memref->view = view;
  return memref;
}

Value *memref_derive(Run *run, const Value *memref, unsigned rank, const Term *sizes, View **view) {
  Value *result = value_new(run, VALUE_MEMREF, memref->type, rank, sizes);
  result->view = *view = TERMS_NEW(run->terms, View, 1);
  result->element = memref->element;
  result->spoiled = memref->spoiled;
  **view = *memref->view;
  return result;
}

// Whether the strides are constants, each beyond the reach of all that follow it in `order`.
static bool strides_nest(const Value *memref, unsigned count, const unsigned *order) {
  Wide reach = 0;
  for (unsigned i = count; i--;) {
    Term stride = memref->view->strides[order[i]], size = memref->sizes[order[i]];
    if (!term_is_constant(stride) || stride->low <= reach || stride->low > INT64_MAX)
      return false;
    reach += (MIN(size->high, INT64_MAX) - 1) * stride->low;
  }
  return true;
}

Term memref_locate(Run *run, const Value *memref, Term linear, Term *position) {
  Terms *terms = run->terms;
  const View *view = memref->view;
  Term rest = term_subtract(terms, linear, view->offset), operands[1 + 2 * MOST_RANK] = {rest};
  unsigned order[MOST_RANK], count = 0;
  for (unsigned d = 0; d < memref->rank; d++) {
    position[d] = terms->zero;
    if (memref->sizes[d]->high <= 1)
      continue;
    unsigned place = count++;
    for (; place && view->strides[order[place - 1]]->high < view->strides[d]->high; place--)
      order[place] = order[place - 1];
    order[place] = d;
  }
  bool nests = strides_nest(memref, count, order);
  for (unsigned i = 0; i < count; i++) {
    operands[1 + 2 * i] = memref->sizes[order[i]];
    operands[2 + 2 * i] = view->strides[order[i]];
  }
  for (unsigned i = 0; i < count; i++) {
    Term stride = view->strides[order[i]];
    position[order[i]] =
        nests ? term_quotient(terms, rest, stride)
              : term_node(terms, TERM_COORDINATE, WIDTH_INTEGER, i, 1 + 2 * count, operands);
    rest = nests ? term_modulo(terms, rest, stride) : rest;
  }
  Term exact = nests ? term_is_zero(terms, rest)
                     : term_equal(terms, memref_linear(terms, memref, position), linear);
  return term_and(terms, exact, sizes_hold(terms, memref->rank, memref->sizes, position));
}
