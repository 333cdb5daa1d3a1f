// What our patterns share: reading ops, and building new ones where the rewriter stands.
#pragma once

#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>

#include "core/ir.h"
#include "include/mlir-assay.h"

#define FOR_EACH_USE(use, value)                                                                   \
  for (MlirOpOperand use = mlirValueGetFirstUse(value); (use).ptr;                                 \
       (use) = mlirOpOperandGetNextUse(use))

static inline MlirType operand_type(MlirOperation op, intptr_t index) {
  return mlirValueGetType(mlirOperationGetOperand(op, index));
}

static inline MlirValue sole_result(MlirOperation op) { return mlirOperationGetResult(op, 0); }

static inline MlirType sole_result_type(MlirOperation op) {
  return mlirValueGetType(sole_result(op));
}

static inline MlirOperation operand_producer(MlirOperation op, intptr_t index) {
  return ir_definition(mlirOperationGetOperand(op, index));
}

bool has_one_use(MlirValue value);
bool is_scalable_vector(MlirType type);

// How many operands are in one group of an op with `operandSegmentSizes`.
intptr_t operand_group_size(MlirOperation op, intptr_t group);

// Whether one of the map's results is just that dimension.
bool map_has_dimension(MlirAttribute map, intptr_t dimension);

MlirOperationState op_begin(const AssayMatch *match, const char *name);
void op_add_operand(MlirOperationState *state, MlirValue value);
void op_add_attribute(MlirOperationState *state, const char *name, MlirAttribute value);
void op_add_groups(MlirOperationState *state, intptr_t count, const int32_t *sizes);

// Creates and inserts the op, with one result unless the type is null.
MlirOperation op_finish(const AssayMatch *match, MlirOperationState *state, MlirType result);

MlirValue build_constant(const AssayMatch *match, MlirAttribute value);

// The sum of some index values and a constant.
MlirValue build_sum(const AssayMatch *match, intptr_t count, const MlirValue *terms,
                    int64_t constant);
