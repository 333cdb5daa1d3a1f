// The helpers that rules share: operands as integers, attributes as numbers, results by position.
#include "semantics/ops/rule.h"

void op_fail_if(Op *op, Term condition, const char *reason) {
  Run *run = op->run;
  if (condition == op->terms->no)
    return;
  if (op->is_strict || !run_reads(run, READING_SPECULATABLE)) {
    run_undefined(run, condition, reason);
    return;
  }
  op_strain(op, condition);
}

void op_strain(Op *op, Term condition) {
  Run *run = op->run;
  op->spoiled = term_or(op->terms, op->spoiled, condition);
  Term reached = term_and(op->terms, run->guard, condition);
  if (!reached->free)
    run->strained = term_or(op->terms, run->strained, reached);
}

void op_require(Op *op, Term condition, const char *reason) {
  op_fail_if(op, term_not(op->terms, condition), reason);
}

Term op_integer(Op *op, const Value *value) {
  op_fail_if(op, value->element.poison, "an index or a size is poison");
  return value_integer(op->terms, value);
}

Term op_condition(Op *op, const Value *value) {
  run_undefined(op->run, value->element.poison, "the condition is poison");
  return value->element.value;
}

void op_take_integers(Op *op, unsigned count, Term *integers) {
  for (unsigned i = 0; i < count; i++)
    integers[i] = op_integer(op, op_take(op));
}

Numbers numbers_of(Run *run, MlirAttribute attribute) {
  Numbers numbers = {0};
  if (!attribute.ptr)
    return numbers;
  bool is_dense = mlirAttributeIsADenseI64Array(attribute);
  intptr_t count =
      is_dense ? mlirDenseArrayGetNumElements(attribute) : mlirArrayAttrGetNumElements(attribute);
  if (count > MOST_RANK)
    run_unsupported(run, "a rank above 16");
  for (intptr_t i = 0; i < count; i++)
    numbers.at[numbers.count++] = is_dense
                                      ? mlirDenseI64ArrayGetElement(attribute, i)
                                      : attribute_number(mlirArrayAttrGetElement(attribute, i));
  return numbers;
}

Numbers op_numbers(Op *op, const char *name) {
  return numbers_of(op->run, ir_attribute(op->op, name));
}

unsigned op_take_mixed(Op *op, const char *name, Term *integers) {
  Numbers numbers = op_numbers(op, name);
  for (unsigned i = 0; i < numbers.count; i++)
    integers[i] = mlirShapedTypeIsDynamicSize(numbers.at[i])
                      ? op_integer(op, op_take(op))
                      : term_integer(op->terms, numbers.at[i]);
  return numbers.count;
}

void op_check_sizes(Op *op, unsigned rank, const Term *sizes) {
  for (unsigned d = 0; d < rank; d++)
    op_require(op, term_fits(op->terms, sizes[d], op->terms->index_width - 1, false),
               "a size is negative or does not fit in index");
}

void op_assume_fits(Op *op, Term size, Term is_excused) {
  Terms *terms = op->terms;
  Term overflows = term_less(terms, term_integer(terms, run_index_limit(op->run)), size);
  overflows = term_and(terms, overflows, term_not(terms, op->spoiled));
  run_assume(op->run, term_not(terms, term_and(terms, overflows, is_excused)));
  op_fail_if(op, term_and(terms, overflows, term_not(terms, is_excused)),
             "a size does not fit in index");
}

Shape op_take_shape(Op *op) {
  Shape shape = shape_of(op->run, op_result_type(op, 0));
  for (unsigned d = 0; d < shape.rank; d++)
    if (!shape.sizes[d])
      shape.sizes[d] = op_integer(op, op_take(op));
  op_check_sizes(op, shape.rank, shape.sizes);
  return shape;
}

void result_open(Op *op, Domain *domain, unsigned rank, const Term *sizes) {
  Shape shape;
  if (!sizes)
    shape = shape_of(op->run, op_result_type(op, 0));
  domain_open(op->run, domain, sizes ? rank : shape.rank, sizes ? sizes : shape.sizes);
}

void result_close(Op *op, Domain *domain, Scalar element) {
  MlirType type = op_result_type(op, 0);
  Shape shape = shape_of(op->run, type);
  op->out[0] = domain_finish(op->run, domain, shape.kind, shape.type, element);
}

Scalar op_yield_at(Op *op, unsigned rank, const Term *position) {
  const Value *arguments[MOST_RANK];
  for (unsigned d = 0; d < rank; d++)
    arguments[d] = value_index(op->run, position[d]);
  const Value *yielded = run_region(op->run, mlirOperationGetRegion(op->op, 0), arguments)[0];
  if (yielded->kind != VALUE_SCALAR)
    run_unsupported(op->run, "a vector as the element type");
  return yielded->element;
}

typedef struct {
  Run *run;
  MlirOperation root;
  bool found;
} EffectSearch;

static MlirWalkResult look_for_effects(MlirOperation op, void *data) {
  EffectSearch *search = data;
  const OpRow *row = op_table_find(search->run->options.ops, ir_name(op));
  if (op.ptr == search->root.ptr || (row && !(row->flags & OP_EFFECTS)) ||
      operation_is_free_of_effects(op))
    return MlirWalkResultAdvance;
  search->found = true;
  return MlirWalkResultInterrupt;
}

void op_check_body(Op *op) {
  MlirBlock block = ir_block(op->op, 0);
  if (op->spoiled == op->terms->no)
    return;
  IR_FOR_EACH_OP(inner, block) {
    if (mlirOperationGetNextInBlock(inner).ptr && !operation_is_speculatable(inner))
      run_undefined(op->run, op->spoiled, "its body runs over sizes that are poison");
  }
}

bool op_has_effects(Run *run, MlirOperation op) {
  EffectSearch search = {run, op};
  mlirOperationWalk(op, look_for_effects, &search, MlirWalkPreOrder);
  return search.found;
}

Value *value_part(Run *run, const Value *value, unsigned count, const Term *prefix,
                  ValueKind kind) {
  Domain domain;
  Term position[MOST_RANK];
  domain_open(run, &domain, value->rank - count, value->sizes + count);
  for (unsigned d = 0; d < value->rank; d++)
    position[d] = d < count ? prefix[d] : domain.index[d - count];
  return domain_finish(run, &domain, kind, value->type, value_at(run, value, position));
}

Value *value_with_part(Run *run, const Value *value, unsigned count, const Term *prefix,
                       const Value *part, Term condition) {
  Terms *terms = run->terms;
  Domain domain;
  domain_open(run, &domain, value->rank, value->sizes);
  condition =
      term_and(terms, condition, term_not(terms, sizes_differ(terms, count, domain.index, prefix)));
  Scalar element = scalar_choose(terms, condition, value_at(run, part, domain.index + count),
                                 value_at(run, value, domain.index));
  return domain_finish(run, &domain, value->kind, value->type, element);
}

void rule_forward(Op *op) {
  for (unsigned i = 0; i < op->result_count; i++)
    op->out[i] = op->in[i];
}
