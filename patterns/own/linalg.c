// The decisions that MLIR's linalg patterns leave to their caller.
#include <mlir-c/Dialect/Linalg.h>

#include "patterns/own/build.h"
#include "patterns/own/own.h"

enum { FUSED_INPUT_LIMIT = 3 };

typedef struct {
  MlirValue values[FUSED_INPUT_LIMIT];
  size_t count;
} Inputs;

// False once there are too many.
static bool add_inputs(Inputs *inputs, MlirOperation op, MlirValue fused) {
  bool has_inits = ir_attribute(op, "operandSegmentSizes").ptr;
  intptr_t count = has_inits ? operand_group_size(op, 0) : mlirOperationGetNumOperands(op);
  for (intptr_t i = 0; i < count; i++) {
    MlirValue input = mlirOperationGetOperand(op, i);
    bool is_new = !mlirValueEqual(input, fused);
    for (size_t j = 0; j < inputs->count; j++)
      is_new &= !mlirValueEqual(input, inputs->values[j]);
    if (is_new && inputs->count == FUSED_INPUT_LIMIT)
      return false;
    if (is_new)
      inputs->values[inputs->count++] = input;
  }
  return true;
}

bool fusion_is_small(MlirOperation consumer, intptr_t operand) {
  MlirValue fused = mlirOperationGetOperand(consumer, operand);
  MlirOperation producer = ir_definition(fused);
  Inputs inputs = {0};
  return producer.ptr && mlirOperationGetNumResults(producer) == 1 &&
         add_inputs(&inputs, consumer, fused) && add_inputs(&inputs, producer, fused);
}

// MLIR takes for granted that the loops are of one kind. A copy has only parallel ones.
bool mark_collapsible_loops(MlirOperation op, const int64_t *options, intptr_t rank,
                            int64_t *marks) {
  (void)options;
  MlirAttribute kinds = ir_attribute(op, "iterator_types");
  for (intptr_t first = 0; first + 1 < rank; first++) {
    if (kinds.ptr && !mlirAttributeEqual(mlirArrayAttrGetElement(kinds, first),
                                         mlirArrayAttrGetElement(kinds, first + 1)))
      continue;
    for (intptr_t i = 0; i < rank; i++)
      marks[i] = i == first || i == first + 1;
    return true;
  }
  return false;
}

// The final reduction of a split is as long as the ratio, and would be split again for ever.
bool has_long_reduction(MlirOperation op, const int64_t *options, intptr_t rank, int64_t *sizes) {
  MlirAttribute maps = mlirLinalgGetIndexingMapsAttribute(op);
  MlirAttribute init = mlirArrayAttrGetElement(maps, mlirArrayAttrGetNumElements(maps) - 1);
  for (intptr_t i = 0; i < rank; i++)
    if (!map_has_dimension(init, i) && sizes[i] > options[0])
      return true;
  return false;
}
