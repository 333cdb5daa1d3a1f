// The linalg dialect's structured ops, on tensors and on buffers. Named ops need no rule of their
// own: they carry indexing maps and a body.
#include <mlir-c/Dialect/Linalg.h>

#include "semantics/memory.h"
#include "semantics/ops/loop.h"
#include "semantics/ops/structured.h"

void structured_position(const Structured *structured, unsigned operand, const Term *iteration,
                         Term *position) {
  Run *run = structured->op->run;
  Term fault = run->terms->no;
  Readings consulted = run->consulted;
  map_apply(run, structured->maps[operand], iteration, position, &fault);
  // Positions within an operand are far from overflow, so no reading of affine maps matters.
  run->consulted = consulted;
  if (fault != run->terms->no)
    run_unsupported(run, "an indexing map with a divisor that may not be positive");
}

Scalar *structured_body(const Structured *structured, const Term *iteration,
                        const Scalar *elements) {
  Op *op = structured->op;
  Run *run = op->run;
  MlirBlock block = ir_block(op->op, 0);
  for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++)
    run_bind(run, mlirBlockGetArgument(block, i), value_scalar(run, op->in[i]->type, elements[i]));
  const Term *outer = run->iteration;
  run->iteration = iteration;
  const Value **yielded = run_operands(run, run_block(run, block, NULL));
  run->iteration = outer;
  Scalar *results = TERMS_NEW(op->terms, Scalar, structured->output_count);
  for (unsigned i = 0; i < structured->output_count; i++)
    results[i] = yielded[i]->element;
  return results;
}

static void index_of_iteration(Op *op) {
  if (!op->run->iteration)
    run_unsupported(op->run, "this op outside a linalg op");
  op->out[0] = value_index(op->run, op->run->iteration[op_number(op, "dim")]);
}

static void find_sizes(Structured *structured) {
  Op *op = structured->op;
  for (unsigned i = 0; i < op->count; i++) {
    if (op->in[i]->kind == VALUE_VECTOR || mlirAffineMapGetNumSymbols(structured->maps[i]))
      run_unsupported(op->run, "a vector operand, or a map with symbols");
    for (unsigned r = 0; r < op->in[i]->rank; r++) {
      int d = map_dimension(structured->maps[i], r);
      Term size = op->in[i]->sizes[r];
      if (d < 0)
        continue;
      if (structured->sizes[d])
        op_fail_if(op, term_differs(op->terms, structured->sizes[d], size),
                   "the operands' sizes disagree");
      if (!structured->sizes[d] || term_is_constant(size))
        structured->sizes[d] = size;
    }
  }
  for (unsigned d = 0; d < structured->rank; d++)
    if (!structured->sizes[d])
      run_unsupported(op->run, "a loop whose size no operand gives");
}

static void check_bounds(const Structured *structured) {
  Op *op = structured->op;
  Term escapes = op->terms->no, position[MOST_RANK];
  Domain domain;
  domain_open(op->run, &domain, structured->rank, structured->sizes);
  for (unsigned i = 0; i < op->count; i++) {
    if (mlirAffineMapIsProjectedPermutation(structured->maps[i]))
      continue;
    structured_position(structured, i, domain.index, position);
    for (unsigned r = 0; r < op->in[i]->rank; r++)
      if (map_dimension(structured->maps[i], r) < 0)
        escapes = term_or(op->terms, escapes,
                          domain_escapes(op->run, &domain, position[r], op->in[i]->sizes[r]));
  }
  domain_close(op->run, &domain);
  op_fail_if(op, escapes, "an operand is accessed out of bounds");
}

// An output may share memory with another operand only element for element.
static void check_overlap(const Structured *structured) {
  Op *op = structured->op;
  Run *run = op->run;
  Term here[MOST_RANK], there[MOST_RANK];
  Domain domain;
  domain_open(run, &domain, structured->rank, structured->sizes);
  for (unsigned out = structured->input_count; out < op->count; out++) {
    structured_position(structured, out, domain.index, there);
    // Strides that interleave may be harmless, so the new side is not held to this.
    Term nests = op->in[out]->kind == VALUE_MEMREF && run->options.is_original
                     ? memref_nests(op->terms, op->in[out])
                     : op->terms->yes;
    if (nests != op->terms->yes && run_reads(run, READING_OVERLAPPING_OPERANDS))
      run_undefined(run, term_not(op->terms, nests), "an output's strides may overlap");
    bool is_revisited = op->in[out]->rank < structured->rank;
    for (unsigned i = 0; i < out && op->in[out]->kind == VALUE_MEMREF; i++) {
      if (op->in[i]->kind != VALUE_MEMREF)
        continue;
      structured_position(structured, i, domain.index, here);
      Term collides = memory_collides(run, op->in[i], here, op->in[out],
                                      i < structured->input_count && !is_revisited ? there : NULL);
      if (collides != op->terms->no && run_reads(run, READING_OVERLAPPING_OPERANDS))
        run_undefined(run, collides, "an output overlaps another operand");
    }
  }
  domain_close(run, &domain);
}

static const Value **one_iteration(const Loop *loop, const Term *iteration, const Value **carried) {
  const Structured *structured = loop->data;
  Op *op = loop->op;
  Run *run = op->run;
  Term position[MOST_RANK];
  Scalar *elements = TERMS_NEW(op->terms, Scalar, op->count);
  for (unsigned i = 0; i < op->count; i++) {
    const Value *operand =
        i < structured->input_count ? op->in[i] : carried[i - structured->input_count];
    structured_position(structured, i, iteration, position);
    elements[i] = operand->kind == VALUE_MEMREF
                      ? memory_load(run, operand, position, op->terms->yes)
                      : value_at(run, operand, position);
  }
  Scalar *yielded = structured_body(structured, iteration, elements);
  const Value **next = TERMS_NEW(op->terms, const Value *, loop->count);
  for (unsigned i = 0; i < loop->count; i++) {
    const Value *output = next[i] = carried[i];
    structured_position(structured, structured->input_count + i, iteration, position);
    if (output->kind == VALUE_MEMREF)
      memory_store(run, output, position, op->terms->yes, yielded[i]);
    else
      next[i] = value_settle(run, value_with_part(run, output, output->rank, position,
                                                  value_scalar(run, output->type, yielded[i]),
                                                  op->terms->yes));
  }
  return next;
}

static void run_in_order(Structured *structured) {
  Op *op = structured->op;
  Loop loop = {op, structured->rank, .count = structured->output_count, .body = one_iteration,
               .data = structured};
  for (unsigned d = 0; d < loop.rank; d++) {
    loop.lower[d] = op->terms->zero;
    loop.upper[d] = structured->sizes[d];
    loop.step[d] = op->terms->one;
  }
  const Value **outputs = loop_run(&loop, op->in + structured->input_count);
  for (unsigned i = 0, result = 0; i < loop.count; i++)
    if (outputs[i]->kind == VALUE_TENSOR)
      op->out[result++] = outputs[i];
}

static void structured_op(Op *op) {
  MlirAttribute maps = mlirLinalgGetIndexingMapsAttribute(op->op);
  Structured structured = {op, .maps = TERMS_NEW(op->terms, MlirAffineMap, op->count)};
  structured.output_count =
      mlirOperationGetNumOperands(mlirBlockGetTerminator(ir_block(op->op, 0)));
  structured.input_count = op->count - structured.output_count;
  for (unsigned i = 0; i < op->count; i++)
    structured.maps[i] = mlirAffineMapAttrGetValue(mlirArrayAttrGetElement(maps, i));
  structured.rank = op->count ? mlirAffineMapGetNumDims(structured.maps[0]) : 0;
  if (structured.rank > MOST_RANK)
    run_unsupported(op->run, "more than 16 loops");
  find_sizes(&structured);
  check_bounds(&structured);
  op_check_body(op);
  if (op->spoiled == op->terms->yes)
    return;
  if (op->is_strict)
    check_overlap(&structured);
  if (!structured_run_at_once(&structured))
    run_in_order(&structured);
}

static Scalar float_function(Op *op, FloatCode code, Scalar left, Term right) {
  Lane lane = {op, op->terms};
  FloatOperation operation = {{code, op->in[0]->type.format}};
  left.value = lane_float(&lane, operation, right ? 2 : 1, (Term[]){left.value, right});
  return left;
}

// Reduces `source` along the axis, and repeats the result there.
static Value *reduce_along(Op *op, const Value *source, unsigned axis, FloatCode code, Term start) {
  Run *run = op->run;
  Domain all, along;
  Term position[MOST_RANK];
  domain_open(run, &all, source->rank, source->sizes);
  domain_open(run, &along, 1, source->sizes + axis);
  memcpy(position, all.index, sizeof position);
  position[axis] = along.index[0];
  Scalar reduced =
      scalar_reduce(run, &along, 1, (Combiner){TERM_FLOAT, {{code, source->type.format}}},
                    scalar_defined(op->terms, start), value_at(run, source, position));
  domain_close(run, &along);
  return domain_finish(run, &all, VALUE_TENSOR, source->type, reduced);
}

static void softmax(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Format format = op->in[0]->type.format;
  unsigned axis = op_number(op, "dimension");
  if (!format_is_float(format) || op->in[1]->type.format != format)
    run_unsupported(run, "a type that is no float");
  op_fail_if(op, sizes_differ(terms, op->in[0]->rank, op->in[0]->sizes, op->in[1]->sizes),
             "the operands' sizes disagree");
  const Value *value = shaped_contents(op, op->in[0]);
  for (int divides = 0; divides < 2; divides++) {
    Term start = divides ? float_constant(terms, format, 0)
                         : float_identity(terms, FLOAT_MAXIMUM_NUMBER, format);
    const Value *reduced =
        reduce_along(op, value, axis, divides ? FLOAT_ADD : FLOAT_MAXIMUM_NUMBER, start);
    Domain domain;
    domain_open(run, &domain, value->rank, value->sizes);
    Scalar element = value_at(run, value, domain.index),
           other = value_at(run, reduced, domain.index);
    element.poison = term_or(terms, element.poison, other.poison);
    if (divides)
      element = float_function(op, FLOAT_DIVIDE, element, other.value);
    else
      element = float_function(
          op, FLOAT_EXP,
          float_function(op, FLOAT_ADD, element, float_negate(terms, format, other.value)), NULL);
    value = value_settle(run, domain_finish(run, &domain, VALUE_TENSOR, value->type, element));
  }
  shaped_assign(op, op->in[1], value, 0);
}

#define STRUCTURED(name) {"linalg." name, structured_op, OP_ACCESSES | OP_EFFECTS | OP_PARTIAL}

const OpRow linalg_ops[] = {
    {"linalg.yield"},
    {"linalg.index", index_of_iteration},
    {"linalg.softmax", softmax, OP_ACCESSES | OP_EFFECTS},
    STRUCTURED("abs"),
    STRUCTURED("add"),
    STRUCTURED("batch_matmul"),
    STRUCTURED("batch_matvec"),
    STRUCTURED("batch_mmt4d"),
    STRUCTURED("batch_reduce_matmul"),
    STRUCTURED("batch_vecmat"),
    STRUCTURED("broadcast"),
    STRUCTURED("ceil"),
    STRUCTURED("contract"),
    STRUCTURED("conv_1d"),
    STRUCTURED("conv_1d_ncw_fcw"),
    STRUCTURED("conv_1d_nwc_wcf"),
    STRUCTURED("conv_2d"),
    STRUCTURED("conv_2d_nchw_fchw"),
    STRUCTURED("conv_2d_nchw_fchw_q"),
    STRUCTURED("conv_2d_ngchw_fgchw"),
    STRUCTURED("conv_2d_ngchw_gfchw"),
    STRUCTURED("conv_2d_ngchw_gfchw_q"),
    STRUCTURED("conv_2d_nhwc_fhwc"),
    STRUCTURED("conv_2d_nhwc_fhwc_q"),
    STRUCTURED("conv_2d_nhwc_hwcf"),
    STRUCTURED("conv_2d_nhwc_hwcf_q"),
    STRUCTURED("conv_2d_nhwgc_gfhwc"),
    STRUCTURED("conv_2d_nhwgc_gfhwc_q"),
    STRUCTURED("conv_3d"),
    STRUCTURED("conv_3d_ncdhw_fcdhw"),
    STRUCTURED("conv_3d_ndhwc_dhwcf"),
    STRUCTURED("conv_3d_ndhwc_dhwcf_q"),
    STRUCTURED("copy"),
    STRUCTURED("depthwise_conv_1d_ncw_cw"),
    STRUCTURED("depthwise_conv_1d_nwc_wc"),
    STRUCTURED("depthwise_conv_1d_nwc_wcm"),
    STRUCTURED("depthwise_conv_2d_nchw_chw"),
    STRUCTURED("depthwise_conv_2d_nhwc_hwc"),
    STRUCTURED("depthwise_conv_2d_nhwc_hwc_q"),
    STRUCTURED("depthwise_conv_2d_nhwc_hwcm"),
    STRUCTURED("depthwise_conv_2d_nhwc_hwcm_q"),
    STRUCTURED("depthwise_conv_3d_ncdhw_cdhw"),
    STRUCTURED("depthwise_conv_3d_ndhwc_dhwc"),
    STRUCTURED("depthwise_conv_3d_ndhwc_dhwcm"),
    STRUCTURED("div"),
    STRUCTURED("div_unsigned"),
    STRUCTURED("dot"),
    STRUCTURED("elementwise"),
    STRUCTURED("erf"),
    STRUCTURED("exp"),
    STRUCTURED("fill"),
    STRUCTURED("fill_rng_2d"),
    STRUCTURED("floor"),
    STRUCTURED("generic"),
    STRUCTURED("log"),
    STRUCTURED("map"),
    STRUCTURED("matmul"),
    STRUCTURED("matvec"),
    STRUCTURED("max"),
    STRUCTURED("min"),
    STRUCTURED("mmt4d"),
    STRUCTURED("mul"),
    STRUCTURED("negf"),
    STRUCTURED("pooling_nchw_max"),
    STRUCTURED("pooling_nchw_sum"),
    STRUCTURED("pooling_ncw_max"),
    STRUCTURED("pooling_ncw_sum"),
    STRUCTURED("pooling_ndhwc_max"),
    STRUCTURED("pooling_ndhwc_min"),
    STRUCTURED("pooling_ndhwc_sum"),
    STRUCTURED("pooling_nhwc_max"),
    STRUCTURED("pooling_nhwc_max_unsigned"),
    STRUCTURED("pooling_nhwc_min"),
    STRUCTURED("pooling_nhwc_min_unsigned"),
    STRUCTURED("pooling_nhwc_sum"),
    STRUCTURED("pooling_nwc_max"),
    STRUCTURED("pooling_nwc_max_unsigned"),
    STRUCTURED("pooling_nwc_min"),
    STRUCTURED("pooling_nwc_min_unsigned"),
    STRUCTURED("pooling_nwc_sum"),
    STRUCTURED("powf"),
    STRUCTURED("quantized_batch_matmul"),
    STRUCTURED("quantized_matmul"),
    STRUCTURED("reciprocal"),
    STRUCTURED("reduce"),
    STRUCTURED("round"),
    STRUCTURED("rsqrt"),
    STRUCTURED("select"),
    STRUCTURED("sqrt"),
    STRUCTURED("square"),
    STRUCTURED("sub"),
    STRUCTURED("tanh"),
    STRUCTURED("transpose"),
    STRUCTURED("vecmat"),
    {NULL},
};
