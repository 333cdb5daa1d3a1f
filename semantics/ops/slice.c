// Strided slices of tensors. memref.subview takes its slice the same way.
#include "semantics/ops/rule.h"

// Matches the static sizes to the smaller type's from the last one, dropping ones that it lacks.
static void find_kept(Slice *slice, const Numbers *sizes, MlirType part) {
  int next = (int)mlirShapedTypeGetRank(part) - 1;
  for (int d = (int)sizes->count; d--;) {
    bool is_dropped =
        next < 0 || (sizes->at[d] == 1 && d > next && mlirShapedTypeGetDimSize(part, next) != 1);
    slice->kept[d] = is_dropped ? -1 : next--;
  }
}

static Term slice_fits(Run *run, const Slice *slice, unsigned d, Term size) {
  Terms *terms = run->terms;
  Term offset = slice->offsets[d], length = slice->sizes[d];
  Term last = term_add(terms, offset,
                       term_multiply(terms, term_offset(terms, length, -1), slice->strides[d]));
  Term is_empty = term_is_zero(terms, length);
  // An empty slice may start just past the end.
  Term starts_inside = term_within(terms, offset, term_offset(terms, size, 1));
  Term is_inside =
      term_and(terms, term_within(terms, offset, size), term_within(terms, last, size));
  if (is_empty != terms->no && !run_reads(run, READING_EMPTY_SLICE))
    starts_inside = terms->yes;
  else if (slice->strides[d] == terms->one)
    return term_and(terms,
                    term_and(terms, term_is_natural(terms, offset), term_is_natural(terms, length)),
                    term_less(terms, last, size));
  return term_and(terms, term_is_natural(terms, length),
                  term_if(terms, is_empty, starts_inside, is_inside));
}

Slice op_take_slice(Op *op, const Value *whole, MlirType part) {
  Terms *terms = op->terms;
  Slice slice;
  slice.rank = op_take_mixed(op, "static_offsets", slice.offsets);
  op_take_mixed(op, "static_sizes", slice.sizes);
  op_take_mixed(op, "static_strides", slice.strides);
  Numbers sizes = op_numbers(op, "static_sizes");
  find_kept(&slice, &sizes, part);
  for (unsigned d = 0; d < slice.rank; d++)
    op_require(op, slice_fits(op->run, &slice, d, whole->sizes[d]), "the slice is out of bounds");
  for (int kept = (int)mlirShapedTypeGetRank(part); slice.rank < whole->rank; slice.rank++) {
    slice.offsets[slice.rank] = terms->zero;
    slice.sizes[slice.rank] = whole->sizes[slice.rank];
    slice.strides[slice.rank] = terms->one;
    slice.kept[slice.rank] = kept++;
  }
  return slice;
}

// A rewrite may be told that a slice of a pad always takes in some of the pad's source.
static void assume_reads_source(Op *op, const Slice *slice) {
  Run *run = op->run;
  Terms *terms = op->terms;
  MlirOperation pad = ir_definition(mlirOperationGetOperand(op->op, 0));
  if (!ir_is(pad, "tensor.pad") || !run_reads(run, READING_SLICE_READS_SOURCE))
    return;
  Op padding = {run, terms, pad, .in = run_operands(run, pad), .next = 1, .spoiled = terms->no};
  Term low[MOST_RANK];
  for (unsigned d = op_take_mixed(&padding, "static_low", low); d--;) {
    Term end = term_minimum(terms, term_add(terms, slice->offsets[d], slice->sizes[d]),
                            term_add(terms, low[d], padding.in[0]->sizes[d]));
    run_assume(run, term_less(terms, term_maximum(terms, slice->offsets[d], low[d]), end));
  }
}

static void extract_slice(Op *op) {
  Terms *terms = op->terms;
  const Value *source = op_take(op);
  Slice slice = op_take_slice(op, source, op_result_type(op, 0));
  if (op->run->options.preconditions & readings_of(READING_SLICE_READS_SOURCE))
    assume_reads_source(op, &slice);
  Term sizes[MOST_RANK], position[MOST_RANK];
  unsigned rank = 0;
  for (unsigned d = 0; d < slice.rank; d++)
    if (slice.kept[d] >= 0)
      sizes[rank++] = slice.sizes[d];
  Domain domain;
  result_open(op, &domain, rank, sizes);
  for (unsigned d = 0; d < slice.rank; d++) {
    Term index = slice.kept[d] < 0 ? terms->zero : domain.index[slice.kept[d]];
    position[d] = term_add(terms, slice.offsets[d], term_multiply(terms, index, slice.strides[d]));
  }
  result_close(op, &domain, value_at(op->run, source, position));
}

Value *slice_insert(Op *op, const Slice *slice, const Value *part, const Value *whole) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Term position[MOST_RANK], is_inside = terms->yes;
  for (unsigned d = 0; d < slice->rank; d++) {
    if (slice->kept[d] >= 0)
      op_fail_if(op, term_differs(terms, slice->sizes[d], part->sizes[slice->kept[d]]),
                 "the source's sizes are not the slice's");
    op_fail_if(op,
               term_and(terms, term_is_zero(terms, slice->strides[d]),
                        term_less(terms, terms->one, slice->sizes[d])),
               "the slice overlaps itself");
  }
  Domain domain;
  domain_open(run, &domain, whole->rank, whole->sizes);
  for (unsigned d = 0; d < slice->rank; d++) {
    Term index = term_subtract(terms, domain.index[d], slice->offsets[d]),
         stride = slice->strides[d];
    if (stride != terms->one && slice->sizes[d] != terms->one) {
      Term is_backwards = term_less(terms, stride, terms->zero);
      index = term_if(terms, is_backwards, term_scale(terms, index, -1), index);
      stride = term_maximum(terms, term_maximum(terms, stride, term_scale(terms, stride, -1)),
                            terms->one);
      is_inside =
          term_and(terms, is_inside, term_is_zero(terms, term_modulo(terms, index, stride)));
      index = term_quotient(terms, index, stride);
    }
    if (index != domain.index[d] || slice->sizes[d] != whole->sizes[d])
      is_inside = term_and(terms, is_inside, term_within(terms, index, slice->sizes[d]));
    if (slice->kept[d] >= 0)
      position[slice->kept[d]] = index;
  }
  Scalar element = scalar_choose(terms, is_inside, value_at(run, part, position),
                                 value_at(run, whole, domain.index));
  return domain_finish(run, &domain, whole->kind, whole->type, element);
}

static void insert_slice(Op *op) {
  const Value *source = op_take(op), *destination = op_take(op);
  Slice slice =
      op_take_slice(op, destination, mlirValueGetType(mlirOperationGetOperand(op->op, 0)));
  op->out[0] = slice_insert(op, &slice, source, destination);
}

const OpRow slice_ops[] = {
    {"tensor.extract_slice", extract_slice, OP_LANES},
    {"tensor.insert_slice", insert_slice, OP_LANES},
    {NULL},
};
