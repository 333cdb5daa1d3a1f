// Lifts a scalar rule over vectors and tensors, and holds what scalar rules and reductions share.
#include "semantics/ops/float_lanes.h"

Term lane_breaks_flags(Lane *lane, Element type, Term value) {
  Terms *terms = lane->terms;
  if (!format_is_float(type.format))
    return terms->no;
  Term broken = lane->flags & FAST_NO_NAN ? float_is_nan(terms, type.format, value) : terms->no;
  if (lane->flags & FAST_NO_INFINITY)
    broken = term_or(terms, broken, float_is_infinite(terms, type.format, value));
  return broken;
}

static Scalar apply_lane(Lane *lane, const Term *position) {
  Op *op = lane->op;
  Terms *terms = op->terms;
  lane->poison = terms->no;
  for (unsigned i = 0; i < op->count; i++) {
    lane->in[i] = value_at(op->run, op->in[i], position);
    lane->poison = term_or(terms, lane->poison, lane->in[i].poison);
    if (lane->flags)
      lane->poison =
          term_or(terms, lane->poison, lane_breaks_flags(lane, op->in[i]->type, lane->in[i].value));
  }
  lane->x = lane->in[0].value;
  lane->y = lane->in[1].value;
  lane->z = lane->in[2].value;
  Term value = op->row->lane(lane);
  if (lane->flags)
    lane->poison = term_or(terms, lane->poison, lane_breaks_flags(lane, lane->to, value));
  return (Scalar){value, lane->poison};
}

void rule_elementwise(Op *op) {
  Run *run = op->run;
  const Value *model = op->in[op->count - 1];
  for (unsigned i = 0; i + 1 < op->count; i++) {
    if (op->in[i]->kind != VALUE_TENSOR)
      continue;
    op_fail_if(op,
               op->in[i]->rank != model->rank
                   ? op->terms->yes
                   : sizes_differ(op->terms, model->rank, model->sizes, op->in[i]->sizes),
               "the operands' sizes differ");
    if (op->in[i]->rank != model->rank)
      return;
  }
  Lane lane = {op, op->terms, op->row->variant, .from = op->in[0]->type};
  for (; lane.result < op->result_count; lane.result++) {
    MlirType type = op_result_type(op, lane.result);
    lane.to =
        element_of(run, model->kind == VALUE_SCALAR ? type : mlirShapedTypeGetElementType(type));
    if (format_is_float(lane.from.format))
      lane.flags = op_number(op, "fastmath");
    if (lane.from.format == FORMAT_INDEX || lane.to.format == FORMAT_INDEX)
      run_reads(run, READING_INDEX_64);
    if (model->kind == VALUE_SCALAR) {
      op->out[lane.result] = value_scalar(run, lane.to, apply_lane(&lane, NULL));
      continue;
    }
    Domain domain;
    domain_open(run, &domain, model->rank, model->sizes);
    op->out[lane.result] =
        domain_finish(run, &domain, model->kind, lane.to, apply_lane(&lane, domain.index));
  }
}

static bool has_freedom(const Run *run, FloatCode code, unsigned freedom) {
  return run->freedoms[code][freedom / 8] >> freedom % 8 & 1;
}

// In a proof the old function may use its freedom to do just what the new one does.
static unsigned matching_freedom(const Run *partner, FloatCode code, unsigned freedom) {
  for (unsigned subset = freedom; subset; subset = (subset - 1) & freedom)
    if (has_freedom(partner, code, subset))
      return subset;
  return 0;
}

Term lane_float(Lane *lane, FloatOperation operation, unsigned count, const Term *operands) {
  Run *run = lane->op->run;
  unsigned freedom = lane->flags & ~(unsigned)(FAST_NO_NAN | FAST_NO_INFINITY);
  run_reads(run, READING_NAN_EQUAL);
  if (operation.code >= FLOAT_INTEGER_POWER)
    run_reads(run, READING_MATH_TOLERANCE);
  // In a proof, a reduction as a whole holds its freedom to fuse.
  if (operation.code <= FLOAT_MULTIPLY)
    freedom |= run->reduction_freedom & (run_is_concrete(run) ? ~0U : FAST_REASSOCIATE);
  if (!run_is_concrete(run) && run->partner)
    freedom = run->options.exact_codes >> operation.code & 1
                  ? 0
                  : matching_freedom(run->partner, operation.code, freedom);
  run->free_codes |= (uint64_t)((freedom & lane->flags) != 0) << operation.code;
  run->freedoms[operation.code][freedom / 8] |= 1U << freedom % 8;
  operation.freedom = freedom;
  unsigned width =
      operation.code == FLOAT_TO_INTEGER ? lane->to.width : format_layouts[operation.format].width;
  return float_apply(lane->terms, operation, width, count, operands);
}

// Each kind as an operation on integers, and as one on floats.
typedef struct {
  TermKind integer;
  FloatCode real;
} KindMeaning;

static Combiner combiner_of(KindMeaning meaning, Element type) {
  if (!format_is_float(type.format))
    return (Combiner){meaning.integer};
  return (Combiner){TERM_FLOAT, {{meaning.real, type.format}}};
}

Combiner combiner_of_vector_kind(int64_t kind, Element type) {
  static const KindMeaning kinds[] = {{TERM_ADD, FLOAT_ADD},
                                      {TERM_MULTIPLY, FLOAT_MULTIPLY},
                                      {TERM_UNSIGNED_MINIMUM},
                                      {TERM_SIGNED_MINIMUM},
                                      {.real = FLOAT_MINIMUM_NUMBER},
                                      {TERM_UNSIGNED_MAXIMUM},
                                      {TERM_SIGNED_MAXIMUM},
                                      {.real = FLOAT_MAXIMUM_NUMBER},
                                      {TERM_AND},
                                      {TERM_OR},
                                      {TERM_XOR},
                                      {.real = FLOAT_MINIMUM},
                                      {.real = FLOAT_MAXIMUM}};
  return combiner_of(kinds[kind], type);
}

Combiner combiner_of_atomic_kind(Run *run, int64_t kind, Element type) {
  static const KindMeaning kinds[] = {{.real = FLOAT_ADD},
                                      {TERM_ADD},
                                      {TERM_AND},
                                      {TERM_CONSTANT},
                                      {.real = FLOAT_MAXIMUM},
                                      {.real = FLOAT_MAXIMUM_NUMBER},
                                      {TERM_SIGNED_MAXIMUM},
                                      {TERM_UNSIGNED_MAXIMUM},
                                      {.real = FLOAT_MINIMUM},
                                      {.real = FLOAT_MINIMUM_NUMBER},
                                      {TERM_SIGNED_MINIMUM},
                                      {TERM_UNSIGNED_MINIMUM},
                                      {.real = FLOAT_MULTIPLY},
                                      {TERM_MULTIPLY},
                                      {TERM_OR},
                                      {TERM_XOR}};
  if (kind == ATOMIC_ASSIGN ||
      (kinds[kind].integer == TERM_CONSTANT) != format_is_float(type.format))
    run_unsupported(run, "this kind of reduction on this type");
  return combiner_of(kinds[kind], type);
}

Scalar scalar_combine(Terms *terms, Combiner combiner, Scalar left, Scalar right) {
  return (Scalar){combiner_apply(terms, combiner, left.value, right.value),
                  term_or(terms, left.poison, right.poison)};
}

Scalar scalar_reduce(Run *run, const Domain *domain, unsigned dimensions, Combiner combiner,
                     Scalar start, Scalar element) {
  Term sizes[MOST_RANK];
  Binder binder = {
      .starts = &start.value, .steps = &element.value, .sizes = sizes, .combiner = combiner};
  for (unsigned d = 0; d < domain->rank; d++) {
    if (dimensions >> d & 1) {
      binder.slots[binder.rank] = domain->first_slot + d;
      sizes[binder.rank++] = domain->sizes[d];
    }
  }
  if (combiner.kind == TERM_FLOAT && combiner.operation.code <= FLOAT_MULTIPLY) {
    run_reads(run, READING_REDUCTION_ORDER);
    run_reads(run, READING_REDUCTION_BOUNDARY);
  }
  Term value = binder_close(run->terms, &binder);
  binder.starts = &start.poison;
  binder.steps = &element.poison;
  binder.combiner = (Combiner){TERM_OR};
  return (Scalar){value, binder_close(run->terms, &binder)};
}
