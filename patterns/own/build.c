#include "patterns/own/build.h"

bool has_one_use(MlirValue value) {
  MlirOpOperand use = mlirValueGetFirstUse(value);
  return use.ptr && !mlirOpOperandGetNextUse(use).ptr;
}

bool is_scalable_vector(MlirType type) {
  return mlirTypeIsAVector(type) && mlirVectorTypeIsScalable(type);
}

intptr_t operand_group_size(MlirOperation op, intptr_t group) {
  return mlirDenseI32ArrayGetElement(ir_attribute(op, "operandSegmentSizes"), group);
}

bool map_has_dimension(MlirAttribute map, intptr_t dimension) {
  MlirAffineMap value = mlirAffineMapAttrGetValue(map);
  for (intptr_t i = 0; i < mlirAffineMapGetNumResults(value); i++) {
    MlirAffineExpr result = mlirAffineMapGetResult(value, i);
    if (mlirAffineExprIsADim(result) && mlirAffineDimExprGetPosition(result) == dimension)
      return true;
  }
  return false;
}

MlirOperationState op_begin(const AssayMatch *match, const char *name) {
  return mlirOperationStateGet(ir_string(name), mlirOperationGetLocation(match->op));
}

void op_add_operand(MlirOperationState *state, MlirValue value) {
  mlirOperationStateAddOperands(state, 1, &value);
}

void op_add_attribute(MlirOperationState *state, const char *name, MlirAttribute value) {
  MlirIdentifier key = mlirIdentifierGet(mlirAttributeGetContext(value), ir_string(name));
  MlirNamedAttribute attribute = mlirNamedAttributeGet(key, value);
  mlirOperationStateAddAttributes(state, 1, &attribute);
}

void op_add_groups(MlirOperationState *state, intptr_t count, const int32_t *sizes) {
  MlirContext context = mlirLocationGetContext(state->location);
  op_add_attribute(state, "operandSegmentSizes", mlirDenseI32ArrayGet(context, count, sizes));
}

MlirOperation op_finish(const AssayMatch *match, MlirOperationState *state, MlirType result) {
  if (result.ptr)
    mlirOperationStateAddResults(state, 1, &result);
  return mlirRewriterBaseInsert(match->rewriter, mlirOperationCreate(state));
}

MlirValue build_constant(const AssayMatch *match, MlirAttribute value) {
  MlirOperationState state = op_begin(match, "arith.constant");
  op_add_attribute(&state, "value", value);
  return sole_result(op_finish(match, &state, mlirAttributeGetType(value)));
}

MlirValue build_sum(const AssayMatch *match, intptr_t count, const MlirValue *terms,
                    int64_t constant) {
  if (count == 1 && constant == 0)
    return terms[0];
  MlirContext context = mlirOperationGetContext(match->op);
  MlirAffineExpr sum = mlirAffineConstantExprGet(context, constant);
  for (intptr_t i = 0; i < count; i++)
    sum = mlirAffineAddExprGet(sum, mlirAffineDimExprGet(context, i));
  MlirOperationState state = op_begin(match, "affine.apply");
  mlirOperationStateAddOperands(&state, count, terms);
  op_add_attribute(&state, "map",
                   mlirAffineMapAttrGet(mlirAffineMapGet(context, count, 0, 1, &sum)));
  return sole_result(op_finish(match, &state, mlirIndexTypeGet(context)));
}
