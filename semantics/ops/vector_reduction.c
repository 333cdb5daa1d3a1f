// The vector ops that combine lanes: reductions, contractions, outer products and scans.
#include "semantics/ops/float_lanes.h"

// A lane that is masked off is the combiner's neutral element.
static Scalar apply_mask(Op *op, const Domain *domain, Combiner combiner, Scalar element) {
  Terms *terms = op->terms;
  if (!op->run->mask)
    return element;
  Scalar active = value_at(op->run, op->run->mask, domain->index);
  Scalar idle = scalar_defined(terms, combiner_identity(terms, combiner, element.value->width));
  element = scalar_choose(terms, active.value, element, idle);
  element.poison = term_or(terms, element.poison, active.poison);
  return element;
}

// Closes the domain, and sets the result: its dimension `r` is the domain's kept[r].
static void keep_dimensions(Op *op, Domain *domain, Scalar element, const int *kept) {
  const Value *all = domain_finish(op->run, domain, VALUE_VECTOR, (Element){0}, element);
  Term position[MOST_RANK];
  Domain result;
  result_open(op, &result, 0, NULL);
  for (unsigned d = 0; d < all->rank; d++)
    position[d] = op->terms->zero;
  for (unsigned r = 0; r < result.rank; r++)
    position[kept[r]] = result.index[r];
  result_close(op, &result, value_at(op->run, all, position));
}

static void reduce(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  const Value *source = op->in[0];
  Combiner combiner = combiner_of_vector_kind(op_number(op, "kind"), source->type);
  Numbers axes = op_numbers(op, "reduction_dims");
  unsigned reduced = op->row->variant ? 0 : ~0U, count = 0;
  for (unsigned i = 0; i < axes.count; i++)
    reduced |= 1U << axes.at[i];
  Domain domain;
  domain_open(run, &domain, source->rank, source->sizes);
  Term position[MOST_RANK];
  int kept[MOST_RANK];
  for (unsigned d = 0; d < source->rank; d++) {
    if (!(reduced >> d & 1)) {
      position[count] = domain.index[d];
      kept[count++] = (int)d;
    }
  }
  Scalar start = scalar_defined(terms, combiner_identity(terms, combiner, source->type.width));
  if (!reduced && !run_reads(run, READING_EMPTY_REDUCTION)) {
    keep_dimensions(op, &domain, value_at(run, source, domain.index), kept);
    return;
  }
  if (op->count > 1)
    start = value_at(run, op->in[1], position);
  Lane lane = {op, terms, .from = source->type,
               .flags = combiner.kind == TERM_FLOAT ? op_number(op, "fastmath") : 0};
  Scalar element = value_at(run, source, domain.index);
  element.poison =
      term_or(terms, element.poison, lane_breaks_flags(&lane, source->type, element.value));
  Scalar result = scalar_reduce(run, &domain, reduced, combiner, start,
                                apply_mask(op, &domain, combiner, element));
  result.poison =
      term_or(terms, result.poison, lane_breaks_flags(&lane, source->type, result.value));
  if (op->count > 1)
    result.poison =
        term_or(terms, result.poison, lane_breaks_flags(&lane, source->type, start.value));
  result.value = lane_loosen_zero(&lane, result.value);
  keep_dimensions(op, &domain, result, kept);
}

static Scalar promote(Op *op, Scalar scalar, Element from, Element to) {
  if (format_is_float(from.format) != format_is_float(to.format))
    run_unsupported(op->run, "mixing integers and floats");
  if (format_is_float(to.format))
    scalar.value = float_apply(op->terms, (FloatOperation){{FLOAT_CONVERT, to.format, from.format}},
                               to.width, 1, &scalar.value);
  else
    scalar.value = term_resize(op->terms, scalar.value, to.width, true);
  return scalar;
}

static Scalar multiply(Op *op, Element type, Scalar left, Scalar right, unsigned freedom) {
  Scalar product = scalar_combine(op->terms, combiner_of_vector_kind(1, type), left, right);
  if (freedom && run_is_concrete(op->run))
    product.value =
        float_apply(op->terms, (FloatOperation){{FLOAT_MULTIPLY, type.format, .freedom = freedom}},
                    type.width, 2, (Term[]){left.value, right.value});
  return product;
}

static void contract(Op *op) {
  Run *run = op->run;
  Element type = op->in[2]->type;
  MlirAffineMap maps[3];
  Term sizes[MOST_RANK] = {0}, position[MOST_RANK], fault = op->terms->no;
  int kept[MOST_RANK];
  for (int i = 0; i < 3; i++)
    maps[i] = mlirAffineMapAttrGetValue(
        mlirArrayAttrGetElement(ir_attribute(op->op, "indexing_maps"), i));
  unsigned rank = mlirAffineMapGetNumDims(maps[0]), reduced = ~0U;
  if (rank > MOST_RANK)
    run_unsupported(run, "more than 16 loops");
  for (int i = 0; i < 3; i++)
    for (unsigned r = 0; r < op->in[i]->rank; r++)
      sizes[kept[r] = map_dimension(maps[i], r)] = op->in[i]->sizes[r];
  for (unsigned r = 0; r < op->in[2]->rank; r++)
    reduced &= ~(1U << kept[r]);
  for (unsigned d = 0; d < rank; d++)
    sizes[d] = sizes[d] ? sizes[d] : op->terms->one;
  Domain domain;
  domain_open(run, &domain, rank, sizes);
  Scalar operands[3];
  for (int i = 0; i < 3; i++) {
    map_apply(run, maps[i], domain.index, position, &fault);
    operands[i] = promote(op, value_at(run, op->in[i], position), op->in[i]->type, type);
  }
  Combiner combiner = combiner_of_vector_kind(op_number(op, "kind"), type);
  if (combiner.kind == TERM_FLOAT && combiner.operation.code == FLOAT_ADD &&
      run_reads(run, READING_FUSED_PRODUCTS))
    combiner.operation.freedom = FAST_CONTRACT;
  Scalar product = multiply(op, type, operands[0], operands[1], combiner.operation.freedom);
  Scalar result = scalar_reduce(run, &domain, reduced, combiner, operands[2],
                                apply_mask(op, &domain, combiner, product));
  keep_dimensions(op, &domain, result, kept);
}

static void outer_product(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Element type = op->in[0]->type;
  Combiner combiner = combiner_of_vector_kind(op_number(op, "kind"), type);
  Domain domain;
  result_open(op, &domain, 0, NULL);
  Scalar left = value_at(run, op->in[0], domain.index),
         right = value_at(run, op->in[1], domain.index + 1);
  Scalar result = multiply(op, type, left, right, 0), idle = scalar_poison(terms, type);
  if (op->count > 2) {
    idle = value_at(run, op->in[2], domain.index);
    result = scalar_combine(terms, combiner, result, idle);
    if (combiner.kind == TERM_FLOAT && combiner.operation.code == FLOAT_ADD)
      result.value = float_apply(terms, (FloatOperation){{FLOAT_FUSED, type.format}}, type.width, 3,
                                 (Term[]){left.value, right.value, idle.value});
  }
  if (run->mask) {
    Scalar active = value_at(run, run->mask, domain.index);
    if (op->count == 2 && !run_reads(run, READING_MASKED_LANES))
      idle = result;
    result = scalar_choose(terms, active.value, result, idle);
    result.poison = term_or(terms, result.poison, active.poison);
  }
  result_close(op, &domain, result);
}

// An inclusive scan does not use the initial value.
static void scan(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  const Value *source = op->in[0];
  unsigned axis = op_number(op, "reduction_dim");
  bool is_inclusive = op_number(op, "inclusive");
  Combiner combiner = combiner_of_vector_kind(op_number(op, "kind"), source->type);
  Domain domain, earlier;
  Term position[MOST_RANK];
  result_open(op, &domain, 0, NULL);
  for (unsigned d = 0; d + 1 < domain.rank; d++)
    position[d] = domain.index[d + (d >= axis)];
  Scalar idle = scalar_defined(terms, combiner_identity(terms, combiner, source->type.width));
  Scalar start = is_inclusive ? idle : value_at(run, op->in[1], position);
  domain_open(run, &earlier, 1, source->sizes + axis);
  memcpy(position, domain.index, sizeof position);
  position[axis] = earlier.index[0];
  Term counts =
      (is_inclusive ? term_at_most : term_less)(terms, earlier.index[0], domain.index[axis]);
  Scalar element =
      scalar_reduce(run, &earlier, 1, combiner, start,
                    scalar_choose(terms, counts, value_at(run, source, position), idle));
  domain_close(run, &earlier);
  result_close(op, &domain, element);

  domain_open(run, &domain, op->in[1]->rank, op->in[1]->sizes);
  for (unsigned d = 0; d < source->rank; d++)
    position[d] =
        d == axis ? term_offset(terms, source->sizes[d], -1) : domain.index[d - (d > axis)];
  op->out[1] =
      domain_finish(run, &domain, VALUE_VECTOR, source->type, value_at(run, op->out[0], position));
}

const OpRow vector_reduction_ops[] = {
    {"vector.reduction", reduce, OP_MASKABLE, false},
    {"vector.multi_reduction", reduce, OP_MASKABLE, true},
    {"vector.contract", contract, OP_MASKABLE},
    {"vector.outerproduct", outer_product, OP_MASKABLE},
    {"vector.scan", scan},
    {NULL},
};
