// The vector ops that move lanes about, and those that make masks.
#include "semantics/ops/loop.h"

static void broadcast(Op *op) {
  const Value *source = op->in[0];
  Domain domain;
  Term position[MOST_RANK];
  result_open(op, &domain, 0, NULL);
  for (unsigned d = 0; d < source->rank; d++)
    position[d] = source->sizes[d] == op->terms->one ? op->terms->zero
                                                     : domain.index[domain.rank - source->rank + d];
  result_close(op, &domain, value_at(op->run, source, position));
}

static void transpose(Op *op) {
  Numbers permutation = op_numbers(op, "permutation");
  Domain domain;
  Term position[MOST_RANK];
  result_open(op, &domain, 0, NULL);
  for (unsigned d = 0; d < domain.rank; d++)
    position[permutation.at[d]] = domain.index[d];
  result_close(op, &domain, value_at(op->run, op->in[0], position));
}

static void shape_cast(Op *op) {
  Shape shape = shape_of(op->run, op_result_type(op, 0));
  op->out[0] = value_reshape(op->run, op->in[0], shape.rank, shape.sizes);
}

static void shuffle(Op *op) {
  Terms *terms = op->terms;
  MlirAttribute mask = ir_attribute(op->op, "mask");
  intptr_t count = mlirDenseArrayGetNumElements(mask);
  Term *choices = TERMS_NEW(terms, Term, count), position[MOST_RANK];
  for (intptr_t i = 0; i < count; i++)
    choices[i] = term_integer(terms, mlirDenseI64ArrayGetElement(mask, i));
  Domain domain;
  result_open(op, &domain, 0, NULL);
  memcpy(position, domain.index, sizeof position);
  Term chosen = position[0] = term_pick(terms, term_list(terms, count, choices), domain.index[0]);
  Scalar first = value_at(op->run, op->in[0], position);
  position[0] = term_subtract(terms, chosen, op->in[0]->rank ? op->in[0]->sizes[0] : terms->one);
  Scalar element = scalar_choose(terms, term_is_natural(terms, position[0]),
                                 value_at(op->run, op->in[1], position), first);
  element.poison = term_or(terms, term_less(terms, chosen, terms->zero), element.poison);
  result_close(op, &domain, element);
}

static void interleave(Op *op) {
  Terms *terms = op->terms;
  Domain domain;
  Term position[MOST_RANK], two = term_integer(terms, 2);
  result_open(op, &domain, 0, NULL);
  memcpy(position, domain.index, sizeof position);
  Term last = domain.index[domain.rank - 1];
  position[domain.rank - 1] = term_quotient(terms, last, two);
  result_close(op, &domain,
               scalar_choose(terms, term_is_zero(terms, term_modulo(terms, last, two)),
                             value_at(op->run, op->in[0], position),
                             value_at(op->run, op->in[1], position)));
}

static void deinterleave(Op *op) {
  for (unsigned odd = 0; odd < 2; odd++) {
    Domain domain;
    Term position[MOST_RANK];
    result_open(op, &domain, 0, NULL);
    memcpy(position, domain.index, sizeof position);
    position[domain.rank - 1] =
        term_offset(op->terms, term_scale(op->terms, position[domain.rank - 1], 2), odd);
    op->out[odd] = domain_finish(op->run, &domain, VALUE_VECTOR, op->in[0]->type,
                                 value_at(op->run, op->in[0], position));
  }
}

// An index out of bounds, -1 among them, gives poison by the documentation.
static unsigned take_position(Op *op, const Value *vector, Term *position) {
  unsigned count = op_take_mixed(op, "static_position", position);
  op->spoiled = term_or(op->terms, op->spoiled,
                        term_not(op->terms, sizes_hold(op->terms, count, vector->sizes, position)));
  return count;
}

static void extract(Op *op) {
  const Value *source = op_take(op);
  Term position[MOST_RANK];
  unsigned count = take_position(op, source, position);
  op->out[0] = value_part(op->run, source, count, position,
                          mlirTypeIsAVector(op_result_type(op, 0)) ? VALUE_VECTOR : VALUE_SCALAR);
}

static void insert(Op *op) {
  const Value *part = op_take(op), *destination = op_take(op);
  Term position[MOST_RANK];
  unsigned count = take_position(op, destination, position);
  op->out[0] = value_with_part(op->run, destination, count, position, part, op->terms->yes);
}

// The window of `whole` that a part of these sizes takes up, in its last dimensions.
static Slice take_window(Op *op, const Value *whole, unsigned rank, const Term *sizes,
                         bool is_scalable) {
  Terms *terms = op->terms;
  Numbers offsets = op_numbers(op, "offsets");
  Slice slice = {whole->rank};
  for (unsigned d = 0; d < whole->rank; d++) {
    slice.kept[d] = MAX((int)(d + rank) - (int)whole->rank, -1);
    slice.sizes[d] = slice.kept[d] < 0 ? terms->one : sizes[slice.kept[d]];
    slice.offsets[d] =
        term_integer(terms, d < offsets.count ? offsets.at[d] : op_number(op, "pos"));
    slice.strides[d] = terms->one;
    if (is_scalable && op_has(op, "pos"))
      slice.offsets[d] = term_multiply(terms, slice.offsets[d], run_vscale(op->run));
    op_require(
        op, term_at_most(terms, term_add(terms, slice.offsets[d], slice.sizes[d]), whole->sizes[d]),
        "the part does not fit in the vector");
  }
  return slice;
}

static void extract_window(Op *op) {
  Shape shape = shape_of(op->run, op_result_type(op, 0));
  Slice slice = take_window(op, op->in[0], shape.rank, shape.sizes,
                            mlirVectorTypeIsScalable(op_result_type(op, 0)));
  Domain domain;
  result_open(op, &domain, shape.rank, shape.sizes);
  for (unsigned d = 0; d < slice.rank; d++)
    slice.offsets[d] = term_add(op->terms, slice.offsets[d], domain.index[d]);
  result_close(op, &domain, value_at(op->run, op->in[0], slice.offsets));
}

static void insert_window(Op *op) {
  bool is_scalable = mlirVectorTypeIsScalable(mlirValueGetType(mlirOperationGetOperand(op->op, 0)));
  Slice slice = take_window(op, op->in[1], op->in[0]->rank, op->in[0]->sizes, is_scalable);
  op->out[0] = slice_insert(op, &slice, op->in[0], op->in[1]);
}

static void to_elements(Op *op) {
  const Value *source = op->in[0];
  // MLIR's verifier lets this pass, with results for the least vscale only.
  if (mlirVectorTypeIsScalable(mlirValueGetType(mlirOperationGetOperand(op->op, 0))))
    run_unsupported(op->run, "listing the elements of a scalable vector");
  unsigned i = 0;
  for (Walk walk = walk_start(op->run, source->rank, source->sizes); walk_next(op->run, &walk);)
    op->out[i++] = value_scalar(op->run, source->type, value_at(op->run, source, walk.index));
}

static unsigned common_width(unsigned left, unsigned right) {
  return right ? common_width(right, left % right) : left;
}

// The last dimension is one string of bits, with lane 0 at its least significant end.
static void bitcast(Op *op) {
  Terms *terms = op->terms;
  const Value *source = op->in[0];
  Element to = shape_of(op->run, op_result_type(op, 0)).type;
  unsigned from = source->type.width, piece = common_width(from, to.width);
  Domain domain;
  Term position[MOST_RANK], pieces = term_integer(terms, from / piece);
  result_open(op, &domain, 0, NULL);
  memcpy(position, domain.index, sizeof position);
  unsigned last = MAX(domain.rank, 1) - 1;
  Scalar element = scalar_defined(terms, term_constant(terms, to.width, 0));
  for (unsigned i = 0; i < to.width / piece; i++) {
    Term number = term_offset(
        terms, term_scale(terms, domain.rank ? domain.index[last] : terms->zero, to.width / piece),
        i);
    position[last] = term_quotient(terms, number, pieces);
    Scalar lane = value_at(op->run, source, position);
    if (format_is_float(source->type.format) && source->type.format != to.format &&
        run_reads(op->run, READING_NAN_EQUAL))
      lane.value = float_apply(terms, (FloatOperation){{FLOAT_EXPOSE, source->type.format}}, from,
                               1, &lane.value);
    Term shift =
        term_to_bits(terms, term_scale(terms, term_modulo(terms, number, pieces), piece), from);
    Term bits = term_resize(terms, term_binary(terms, TERM_UNSIGNED_SHIFT_RIGHT, lane.value, shift),
                            piece, false);
    bits = term_binary(terms, TERM_SHIFT_LEFT, term_resize(terms, bits, to.width, false),
                       term_constant(terms, to.width, i * piece));
    element = (Scalar){term_binary(terms, TERM_OR, element.value, bits),
                       term_or(terms, element.poison, lane.poison)};
  }
  result_close(op, &domain, element);
}

static void make_mask(Op *op) {
  Terms *terms = op->terms;
  Numbers constants = op_numbers(op, "mask_dim_sizes");
  Term limits[MOST_RANK], is_set = terms->yes;
  op_take_integers(op, op->count, limits);
  Domain domain;
  result_open(op, &domain, 0, NULL);
  for (unsigned d = 0; d < MAX(domain.rank, 1); d++) {
    if (constants.count)
      limits[d] = term_integer(terms, constants.at[d]);
    if (constants.count && domain.rank && mlirVectorTypeIsDimScalable(op_result_type(op, 0), d))
      limits[d] = term_multiply(terms, limits[d], run_vscale(op->run));
    if (!domain.rank || limits[d] != domain.sizes[d])
      is_set = term_and(terms, is_set,
                        term_less(terms, domain.rank ? domain.index[d] : terms->zero, limits[d]));
  }
  result_close(op, &domain, scalar_defined(terms, is_set));
}

static void step(Op *op) {
  Domain domain;
  result_open(op, &domain, 0, NULL);
  result_close(
      op, &domain,
      scalar_defined(op->terms, term_to_bits(op->terms, domain.index[0], op->terms->index_width)));
}

static void vscale(Op *op) { op->out[0] = value_index(op->run, run_vscale(op->run)); }

static Term fused_lane(Lane *lane) {
  return lane_float(lane, (FloatOperation){{FLOAT_FUSED, lane->to.format}}, 3,
                    (Term[]){lane->x, lane->y, lane->z});
}

// The op inside takes the mask from the run.
static void masked(Op *op) {
  Run *run = op->run;
  MlirBlock block = ir_block(op->op, 0);
  bool is_empty = mlirBlockGetFirstOperation(block).ptr == mlirBlockGetTerminator(block).ptr;
  const OpRow *inner = op_table_find(run->options.ops, ir_name(mlirBlockGetFirstOperation(block)));
  if (!is_empty && (!inner || !(inner->flags & OP_MASKABLE)))
    run_unsupported(run, "masking this op");
  run->mask = op->in[0];
  run->passthru = op->count > 1 ? op->in[1] : NULL;
  op_set_results(op, run_region(run, mlirOperationGetRegion(op->op, 0), NULL));
  if (is_empty && run->passthru) {
    if (op->result_count != 1 || op->out[0]->rank != run->mask->rank)
      run_unsupported(run, "a passthru without a result of the mask's shape");
    Domain domain;
    result_open(op, &domain, 0, NULL);
    Scalar active = value_at(run, run->mask, domain.index);
    Scalar element = scalar_choose(op->terms, active.value, value_at(run, op->out[0], domain.index),
                                   value_at(run, run->passthru, domain.index));
    element.poison = term_or(op->terms, element.poison, active.poison);
    result_close(op, &domain, element);
  }
  run->mask = run->passthru = NULL;
}

const OpRow vector_ops[] = {
    {"vector.broadcast", broadcast},
    {"vector.transpose", transpose},
    {"vector.shape_cast", shape_cast},
    {"vector.shuffle", shuffle},
    {"vector.interleave", interleave},
    {"vector.deinterleave", deinterleave},
    {"vector.extract", extract},
    {"vector.insert", insert},
    {"vector.extract_strided_slice", extract_window},
    {"vector.insert_strided_slice", insert_window},
    {"vector.scalable.extract", extract_window},
    {"vector.scalable.insert", insert_window},
    {"vector.to_elements", to_elements},
    {"vector.bitcast", bitcast},
    {"vector.constant_mask", make_mask},
    {"vector.create_mask", make_mask},
    {"vector.step", step},
    {"vector.vscale", vscale},
    ELEMENTWISE("vector.fma", fused_lane, 0),
    {"vector.mask", masked, OP_FORWARDS},
    {"vector.yield"},
    {"vector.print", rule_print, OP_EFFECTS},
    {NULL},
};
