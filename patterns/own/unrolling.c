// The shapes to which vector ops are unrolled, and the order of the pieces. MLIR leaves alone an op
// whose sizes are not multiples of the shape.
#include "patterns/own/build.h"
#include "patterns/own/own.h"

typedef enum { ROLE_LHS, ROLE_RHS, ROLE_ACCUMULATOR, ROLE_NONE } Role;

// Slices of a scalable vector would need to know vscale.
static bool is_fixed_size(MlirOperation op) {
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
    if (is_scalable_vector(operand_type(op, i)))
      return false;
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); i++)
    if (is_scalable_vector(mlirValueGetType(mlirOperationGetResult(op, i))))
      return false;
  return true;
}

// MLIR would put the pieces inside the vector.mask, which holds only one op.
static bool suits_gpu(MlirOperation op) {
  return is_fixed_size(op) && !ir_is(mlirOperationGetParentOperation(op), "vector.mask");
}

static bool indexes(MlirOperation contraction, Role role, intptr_t dimension) {
  MlirAttribute maps = ir_attribute(contraction, "indexing_maps");
  return map_has_dimension(mlirArrayAttrGetElement(maps, role), dimension);
}

// MLIR verifies a contraction whose iterator types contradict its maps, but cannot tell its sizes.
static bool has_true_kinds(MlirOperation contraction, intptr_t rank) {
  MlirAttribute kinds = ir_attribute(contraction, "iterator_types");
  MlirAttribute reduction = mlirAttributeParseGet(mlirAttributeGetContext(kinds),
                                                  ir_string("#vector.iterator_type<reduction>"));
  for (intptr_t i = 0; i < rank; i++)
    if (mlirAttributeEqual(mlirArrayAttrGetElement(kinds, i), reduction) ==
        indexes(contraction, ROLE_ACCUMULATOR, i))
      return false;
  return true;
}

// The innermost row, column and reduced dimensions get m, n and k, and all others 1.
static bool contraction_shape(MlirOperation op, intptr_t rank, int64_t *shape, int64_t m, int64_t n,
                              int64_t k) {
  int64_t unplaced[] = {[ROLE_LHS] = m, [ROLE_RHS] = n, [ROLE_ACCUMULATOR] = k, [ROLE_NONE] = 0};
  for (intptr_t i = rank - 1; i >= 0; i--) {
    Role role = !indexes(op, ROLE_ACCUMULATOR, i) ? ROLE_ACCUMULATOR
                : !indexes(op, ROLE_RHS, i)       ? ROLE_LHS
                : !indexes(op, ROLE_LHS, i)       ? ROLE_RHS
                                                  : ROLE_NONE;
    shape[i] = MAX(unplaced[role], 1);
    unplaced[role] = 0;
  }
  return !unplaced[ROLE_LHS] && !unplaced[ROLE_RHS] && !unplaced[ROLE_ACCUMULATOR] &&
         has_true_kinds(op, rank);
}

static bool matrix_shape(intptr_t rank, int64_t *shape, int64_t rows, int64_t columns) {
  for (intptr_t i = 0; i < rank; i++)
    shape[i] = i == rank - 1 ? columns : i == rank - 2 ? rows : 1;
  return rank >= 2;
}

// The shape of the slices that use a read, if only slices of one shape do.
static bool slice_shape(MlirOperation read, intptr_t rank, int64_t *shape) {
  MlirType type = {NULL};
  FOR_EACH_USE(use, sole_result(read)) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    if (!ir_is(user, "vector.extract_strided_slice") ||
        (type.ptr && !mlirTypeEqual(type, sole_result_type(user))))
      return false;
    type = sole_result_type(user);
  }
  for (intptr_t i = 0; type.ptr && i < rank; i++)
    shape[i] = mlirShapedTypeGetDimSize(type, i);
  return type.ptr;
}

// Writes and elementwise ops: all unrollable ops outside the vector dialect are elementwise.
static bool takes_result_shape(MlirOperation op) {
  return ir_is(op, "vector.transfer_write") || ir_is(op, "vector.fma") ||
         !g_str_has_prefix(ir_name(op), "vector.");
}

static MlirType lhs_element(MlirOperation contraction) {
  return mlirShapedTypeGetElementType(operand_type(contraction, 0));
}

bool wmma_shape(MlirOperation op, const int64_t *options, intptr_t rank, int64_t *shape) {
  (void)options;
  if (!suits_gpu(op))
    return false;
  if (ir_is(op, "vector.contract"))
    return contraction_shape(op, rank, shape, 16, 16, mlirTypeIsAF16(lhs_element(op)) ? 16 : 8);
  if (ir_is(op, "vector.transfer_read"))
    return slice_shape(op, rank, shape);
  return takes_result_shape(op) && matrix_shape(rank, shape, 16, 16);
}

// What a vector is to the first contraction that uses it, or that uses a slice of it.
static Role role_in_contraction(MlirValue vector, bool through_slices) {
  FOR_EACH_USE(use, vector) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    Role role = ROLE_NONE;
    if (ir_is(user, "vector.contract"))
      role = (Role)mlirOpOperandGetOperandNumber(use);
    else if (through_slices && ir_is(user, "vector.extract_strided_slice"))
      role = role_in_contraction(sole_result(user), false);
    if (role != ROLE_NONE)
      return role;
  }
  return ROLE_NONE;
}

static bool is_half(MlirType type) { return mlirTypeIsAF16(type) || mlirTypeIsABF16(type); }

// 0 for a type that mma.sync does not multiply.
static int64_t mma_sync_depth(MlirType element) {
  if (mlirTypeIsAInteger(element)) {
    unsigned width = mlirIntegerTypeGetWidth(element);
    return width == 4 ? 64 : width == 8 ? 32 : 0;
  }
  return is_half(element) ? 16 : mlirTypeIsAF32(element) ? 8 : 0;
}

static bool mma_sync_read_shape(MlirOperation read, intptr_t rank, int64_t *shape) {
  MlirType element = mlirShapedTypeGetElementType(sole_result_type(read));
  Role role = role_in_contraction(sole_result(read), true);
  if (is_half(element) && (role == ROLE_LHS || role == ROLE_RHS))
    return matrix_shape(rank, shape, 16, 16);
  if (role == ROLE_ACCUMULATOR || (mlirTypeIsAF32(element) && role == ROLE_LHS))
    return matrix_shape(rank, shape, 16, 8);
  return slice_shape(read, rank, shape);
}

bool mma_sync_shape(MlirOperation op, const int64_t *options, intptr_t rank, int64_t *shape) {
  (void)options;
  if (!suits_gpu(op))
    return false;
  if (ir_is(op, "vector.contract")) {
    int64_t depth = mma_sync_depth(lhs_element(op));
    return depth != 0 && contraction_shape(op, rank, shape, 16, 8, depth);
  }
  if (ir_is(op, "vector.transfer_read"))
    return mma_sync_read_shape(op, rank, shape);
  return takes_result_shape(op) && matrix_shape(rank, shape, 16, 8);
}

// Reductions outermost, then the lhs's parallel dimensions, so that a piece of it is used up
// before the next is loaded.
bool gpu_unroll_order(MlirOperation op, const int64_t *options, intptr_t rank, int64_t *order) {
  (void)options;
  if (!ir_is(op, "vector.contract"))
    return false;
  for (int tier = 0; tier < 3; tier++)
    for (intptr_t i = 0; i < rank; i++)
      if (tier == (!indexes(op, ROLE_ACCUMULATOR, i) ? 0 : indexes(op, ROLE_LHS, i) ? 1 : 2))
        *order++ = i;
  return true;
}

bool divisor_shape(MlirOperation op, const int64_t *options, intptr_t rank, int64_t *shape) {
  for (intptr_t i = 0; i < rank; i++) {
    int64_t divisor = MIN(options[0], shape[i]);
    while (shape[i] % divisor != 0)
      divisor--;
    shape[i] = divisor;
  }
  return is_fixed_size(op);
}
