// The affine dialect.
#include <mlir-c/IntegerSet.h>

#include "semantics/ops/float_lanes.h"
#include "semantics/ops/loop.h"

// Takes the inputs of a map or a set. One that no expression uses may be poison.
static Term *take_inputs(Op *op, unsigned count) {
  Term *inputs = TERMS_NEW(op->terms, Term, count);
  for (unsigned i = 0; i < count; i++)
    inputs[i] = value_integer(op->terms, op_take(op));
  return inputs;
}

// The poison of the inputs that an expression mentions.
static Term poison_of(Op *op, MlirAffineExpr expression, const Value **inputs,
                      intptr_t dimensions) {
  if (mlirAffineExprIsADim(expression))
    return inputs[mlirAffineDimExprGetPosition(expression)]->element.poison;
  if (mlirAffineExprIsASymbol(expression))
    return inputs[dimensions + mlirAffineSymbolExprGetPosition(expression)]->element.poison;
  if (mlirAffineExprIsAConstant(expression))
    return op->terms->no;
  return term_or(op->terms,
                 poison_of(op, mlirAffineBinaryOpExprGetLHS(expression), inputs, dimensions),
                 poison_of(op, mlirAffineBinaryOpExprGetRHS(expression), inputs, dimensions));
}

// A failure here is poison by the reading of affine maps, whatever the reading of speculation.
static void spoil(Op *op, Term condition, const char *reason) {
  if (op->is_strict)
    run_undefined(op->run, condition, reason);
  else
    op->spoiled = term_or(op->terms, op->spoiled, condition);
}

static Term fitting(Op *op, Term integer) {
  Term overflows = term_not(op->terms, term_fits(op->terms, integer, op->terms->index_width, true));
  if (overflows != op->terms->no && !run_reads(op->run, READING_AFFINE_UNBOUNDED))
    return term_from_bits(op->terms, term_to_bits(op->terms, integer, op->terms->index_width),
                          true);
  spoil(op, overflows, "an affine result does not fit in index");
  return integer;
}

static Term *take_map(Op *op, MlirAffineMap map) {
  const Value **operands = op->in + op->next;
  Term *inputs = take_inputs(op, mlirAffineMapGetNumInputs(map)), fault = op->terms->no;
  Term *results = TERMS_NEW(op->terms, Term, mlirAffineMapGetNumResults(map) + 1);
  unsigned count = map_apply(op->run, map, inputs, results, &fault);
  for (unsigned i = 0; i < count; i++)
    spoil(op, poison_of(op, mlirAffineMapGetResult(map, i), operands, mlirAffineMapGetNumDims(map)),
          "an operand of a map is poison");
  if (op->is_strict)
    run_undefined(op->run, fault, "a divisor is not positive");
  else
    op_strain(op, fault);
  return results;
}

static Term extreme(Op *op, const Term *values, intptr_t count, bool is_maximum) {
  if (count < 1)
    run_unsupported(op->run, "a bound without expressions");
  Term result = values[0];
  for (intptr_t i = 1; i < count; i++)
    result = (is_maximum ? term_maximum : term_minimum)(op->terms, result, values[i]);
  return fitting(op, result);
}

static Term take_bound(Op *op, const char *name, bool is_maximum) {
  MlirAffineMap map = op_map(op, name);
  return extreme(op, take_map(op, map), mlirAffineMapGetNumResults(map), is_maximum);
}

static void apply(Op *op) {
  op->out[0] = value_index(op->run, take_bound(op, "map", op->row->variant));
}

static void for_loop(Op *op) {
  Loop loop = {op, 1, .count = op->result_count, .yields_carried = true, .body = loop_region_body};
  loop.lower[0] = take_bound(op, "lowerBoundMap", true);
  loop.upper[0] = take_bound(op, "upperBoundMap", false);
  loop.step[0] = term_integer(op->terms, op_number(op, "step"));
  // The documentation rules this out, and only the verifier lets it pass.
  if (loop.step[0]->high <= 0)
    run_unsupported(op->run, "a constant step that is not positive");
  op_set_results(op, loop_run(&loop, op->in + op->next));
}

static void if_else(Op *op) {
  Terms *terms = op->terms;
  MlirIntegerSet set = mlirIntegerSetAttrGetValue(ir_attribute(op->op, "condition"));
  intptr_t dimensions = mlirIntegerSetGetNumDims(set);
  Term *inputs = take_inputs(op, op->count), holds = terms->yes, fault = terms->no;
  for (intptr_t i = 0; i < mlirIntegerSetGetNumConstraints(set); i++) {
    MlirAffineExpr constraint = mlirIntegerSetGetConstraint(set, i);
    Term value = expression_apply(op->run, constraint, inputs, inputs + dimensions, &fault);
    spoil(op, poison_of(op, constraint, op->in, dimensions), "an operand of the set is poison");
    holds = term_and(
        terms, holds,
        (mlirIntegerSetIsConstraintEq(set, i) ? term_is_zero : term_is_natural)(terms, value));
  }
  spoil(op, fault, "a divisor is not positive");
  branch_between(op, holds, mlirOperationGetRegion(op->op, 0), mlirOperationGetRegion(op->op, 1));
}

static Combiner reduction_of(const Op *op, unsigned index) {
  MlirAttribute kind = mlirArrayAttrGetElement(ir_attribute(op->op, "reductions"), index);
  return combiner_of_atomic_kind(op->run, attribute_number(kind),
                                 element_of(op->run, op_result_type(op, index)));
}

static const Value **parallel_body(const Loop *loop, const Term *induction, const Value **carried) {
  Run *run = loop->op->run;
  const Value **next = loop_region_body(loop, induction, carried);
  for (unsigned i = 0; i < loop->count; i++) {
    Combiner combiner = reduction_of(loop->op, i);
    Scalar result = scalar_combine(run->terms, combiner, carried[i]->element, next[i]->element);
    if (combiner.kind == TERM_FLOAT && combiner.operation.code <= FLOAT_MULTIPLY)
      result.value =
          lane_float(&(Lane){loop->op, run->terms, .flags = FAST_REASSOCIATE}, combiner.operation,
                     2, (Term[]){carried[i]->element.value, next[i]->element.value});
    next[i] = value_scalar(run, next[i]->type, result);
  }
  return next;
}

static void take_grouped_bounds(Op *op, const char *map, const char *groups, bool is_maximum,
                                Term *bounds) {
  const Term *values = take_map(op, op_map(op, map));
  MlirAttribute sizes = ir_attribute(op->op, groups);
  for (intptr_t d = 0; d < mlirElementsAttrGetNumElements(sizes); d++) {
    int32_t count = mlirDenseElementsAttrGetInt32Value(sizes, d);
    bounds[d] = extreme(op, values, count, is_maximum);
    values += count;
  }
}

static void parallel(Op *op) {
  Terms *terms = op->terms;
  Numbers steps = op_numbers(op, "steps");
  Loop loop = {op, steps.count, .count = op->result_count, .body = parallel_body,
               .is_parallel = true};
  take_grouped_bounds(op, "lowerBoundsMap", "lowerBoundsGroups", true, loop.lower);
  take_grouped_bounds(op, "upperBoundsMap", "upperBoundsGroups", false, loop.upper);
  for (unsigned d = 0; d < loop.rank; d++)
    loop.step[d] = term_integer(terms, steps.at[d]);
  const Value **starts = TERMS_NEW(terms, const Value *, loop.count);
  for (unsigned i = 0; i < loop.count; i++) {
    Element type = element_of(op->run, op_result_type(op, i));
    Combiner combiner = reduction_of(op, i);
    bool sums_floats = combiner.kind == TERM_FLOAT && combiner.operation.code == FLOAT_ADD;
    Term start = sums_floats ? float_constant(terms, type.format, 0)
                             : combiner_identity(terms, combiner, type.width);
    starts[i] = value_scalar(op->run, type, scalar_defined(terms, start));
  }
  op_set_results(op, loop_run(&loop, starts));
}

enum { STORES = 1, IS_VECTOR = 2 };

static void access_memory(Op *op) {
  const Value *stored = op->row->variant & STORES ? op_take(op) : NULL, *memref = op_take(op);
  const Term *position = take_map(op, op_map(op, "map"));
  if (op->row->variant == (STORES | IS_VECTOR))
    vector_store(op, memref, position, NULL, stored);
  else if (stored)
    shaped_store(op, memref, position, stored);
  else
    op->out[0] = op->row->variant ? vector_load(op, memref, position, NULL, NULL)
                                  : shaped_load(op, memref, position);
}

// Returns the basis of all indices but the first. `outer` is the first one's, or null.
static const Term *take_basis(Op *op, unsigned index_count, Term *outer) {
  Term *basis = TERMS_NEW(op->terms, Term, MOST_RANK);
  bool has_outer = op_take_mixed(op, "static_basis", basis) == index_count;
  *outer = has_outer ? basis[0] : NULL;
  return basis + has_outer;
}

// The documentation calls these failures undefined, but both ops are speculatable.
static void delinearize(Op *op) {
  Terms *terms = op->terms;
  if (!op->result_count)
    return;
  Term linear = op_integer(op, op_take(op)), outer;
  const Term *basis = take_basis(op, op->result_count, &outer);
  Term product = sizes_product(terms, op->result_count - 1, basis);
  if (outer) {
    product = term_multiply(terms, product, outer);
    op_require(op, term_less(terms, terms->zero, outer), "a basis element is not positive");
    Term is_beyond = term_not(terms, term_within(terms, linear, product));
    if (is_beyond != terms->no && run_reads(op->run, READING_OUTER_BOUND))
      spoil(op, is_beyond, "the index is beyond the outer bound");
  }
  op_require(op, term_fits(terms, product, terms->index_width, true), "the basis overflows");
  for (unsigned i = op->result_count; i--;) {
    if (i)
      op_require(op, term_less(terms, terms->zero, basis[i - 1]),
                 "a basis element is not positive");
    op->out[i] = value_index(op->run, i ? term_modulo(terms, linear, basis[i - 1]) : linear);
    linear = i ? term_quotient(terms, linear, basis[i - 1]) : linear;
  }
}

// The documentation also gives the result as a sum of products, in no order, which must not
// overflow either. In a disjoint one, only the first product can go beyond the whole.
static void require_products_fit(Op *op, unsigned count, const Term *indices, const Term *basis,
                                 bool is_disjoint) {
  Terms *terms = op->terms;
  Term above = terms->zero, below = terms->zero;
  for (unsigned i = 0; i < (is_disjoint ? 1 : count); i++) {
    Term product = term_multiply(terms, indices[i], sizes_product(terms, count - 1 - i, basis + i));
    above = term_add(terms, above, term_maximum(terms, product, terms->zero));
    below = term_add(terms, below, term_minimum(terms, product, terms->zero));
  }
  fitting(op, above);
  fitting(op, below);
}

static void linearize(Op *op) {
  Terms *terms = op->terms;
  unsigned count = mlirDenseI32ArrayGetElement(ir_attribute(op->op, "operandSegmentSizes"), 0);
  Term *indices = TERMS_NEW(terms, Term, count + 1), outer;
  op_take_integers(op, count, indices);
  const Term *basis = take_basis(op, count, &outer);
  MlirAttribute flag =
      mlirDictionaryAttrGetElementByName(operation_properties(op->op), ir_string("disjoint"));
  bool is_disjoint = flag.ptr && mlirAttributeIsAUnit(flag);
  Term linear = count ? indices[0] : terms->zero;
  if (is_disjoint && outer && count)
    op_require(op, term_and(terms, term_less(terms, linear, outer), term_is_natural(terms, outer)),
               "an index is beyond its basis");
  for (unsigned i = 1; i < count; i++) {
    if (is_disjoint)
      op_require(op, term_within(terms, indices[i], basis[i - 1]), "an index is beyond its basis");
    linear = term_add(terms, term_multiply(terms, linear, basis[i - 1]), indices[i]);
    // The documentation lets no step overflow, a stride included.
    if (op->run->options.is_original)
      fitting(op, sizes_product(terms, count - i, basis + i - 1));
  }
  if (op->run->options.is_original && count > 1)
    require_products_fit(op, count, indices, basis, is_disjoint);
  op->out[0] = value_index(op->run, fitting(op, linear));
}

enum { CONTROL = OP_FORWARDS | OP_STRICT, MEMORY = OP_ACCESSES | OP_LANES };

const OpRow affine_ops[] = {
    {"affine.apply", apply},
    {"affine.min", apply, 0, false},
    {"affine.max", apply, 0, true},
    {"affine.for", for_loop, CONTROL},
    {"affine.if", if_else, CONTROL},
    {"affine.parallel", parallel, CONTROL},
    {"affine.yield"},
    {"affine.load", access_memory, MEMORY},
    {"affine.store", access_memory, MEMORY | OP_EFFECTS, STORES},
    {"affine.vector_load", access_memory, MEMORY, IS_VECTOR},
    {"affine.vector_store", access_memory, MEMORY | OP_EFFECTS, STORES | IS_VECTOR},
    {"affine.prefetch", rule_forward, OP_FORWARDS},
    {"affine.delinearize_index", delinearize},
    {"affine.linearize_index", linearize},
    {NULL},
};
