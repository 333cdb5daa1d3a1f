#include "semantics/ops/reshape.h"

static void take_expanded_sizes(Op *op, Regrouping *groups) {
  Terms *terms = op->terms;
  const Value *source = op_take(op);
  groups->rank = op_take_mixed(op, "static_output_shape", groups->sizes);
  Numbers given = op_numbers(op, "static_output_shape");
  Shape shape = shape_of(op->run, op_result_type(op, 0));
  for (unsigned d = 0; d < groups->rank; d++) {
    if (!shape.sizes[d])
      continue;
    if (mlirShapedTypeIsDynamicSize(given.at[d]) &&
        !run_reads(op->run, READING_STATIC_SIZE_OPERAND))
      run_undefined(op->run, terms->yes, "a static size is given as an operand");
    op_fail_if(op, term_differs(terms, groups->sizes[d], shape.sizes[d]),
               "a size is not that of the type");
    groups->sizes[d] = shape.sizes[d];
  }
  for (unsigned g = 0; g < groups->count; g++) {
    unsigned first = groups->starts[g];
    Term product = sizes_product(terms, groups->starts[g + 1] - first, groups->sizes + first);
    op_fail_if(op, term_differs(terms, product, source->sizes[g]),
               "the sizes do not multiply to the source's");
  }
  if (!groups->count)
    op_fail_if(op,
               term_differs(terms, sizes_product(terms, groups->rank, groups->sizes), terms->one),
               "the sizes do not multiply to the source's");
}

Regrouping reshape_take_groups(Op *op, bool expands) {
  MlirAttribute reassociation = ir_attribute(op->op, "reassociation");
  Regrouping groups = {mlirArrayAttrGetNumElements(reassociation)};
  for (unsigned g = 0; g < groups.count; g++)
    groups.starts[g + 1] =
        groups.starts[g] + mlirArrayAttrGetNumElements(mlirArrayAttrGetElement(reassociation, g));
  const Value *source = op->in[0];
  if (expands) {
    take_expanded_sizes(op, &groups);
    op_check_sizes(op, groups.rank, groups.sizes);
    sizes_assume_fit(op->run, groups.rank, groups.sizes, op->spoiled);
  } else {
    for (; groups.rank < groups.count; groups.rank++) {
      unsigned first = groups.starts[groups.rank];
      groups.sizes[groups.rank] =
          sizes_product(op->terms, groups.starts[groups.rank + 1] - first, source->sizes + first);
      op_assume_fits(op, groups.sizes[groups.rank], op->terms->yes);
    }
    if (!groups.count)
      op_fail_if(op,
                 term_differs(op->terms, sizes_product(op->terms, source->rank, source->sizes),
                              op->terms->one),
                 "the source has not exactly one element");
  }
  return groups;
}

unsigned reshape_take_shape(Op *op, Term *sizes) {
  Terms *terms = op->terms;
  const Value *source = op->in[0];
  int64_t rank = sizes_count(1, op->in[1]->sizes, MOST_RANK);
  if (rank < 0)
    run_unsupported(op->run, "a shape of unknown length");
  for (unsigned d = 0; d < rank; d++)
    sizes[d] = op_integer(op, shaped_load(op, op->in[1], (Term[]){term_integer(terms, d)}));
  op_check_sizes(op, rank, sizes);
  op_fail_if(op,
             term_differs(terms, sizes_product(terms, rank, sizes),
                          sizes_product(terms, source->rank, source->sizes)),
             "the number of elements changes");
  return rank;
}
