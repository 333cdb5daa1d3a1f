// Splits a transfer whose vector is only ever handled in slices into a transfer for each slice.
// The control function is the ignore filter: it is asked about the transfer's first operand.
#include "patterns/own/build.h"
#include "patterns/own/own.h"

// Disjointness is checked pair by pair, so a longer chain of inserts is left whole.
enum { MAXIMUM_PIECES = 1024 };

// Why the transfer cannot be split, or null. `base` is the place of its tensor or memref.
static const char *find_obstacle(const AssayMatch *match, intptr_t base, MlirType vector) {
  MlirOperation op = match->op;
  if (operand_group_size(op, 3) != 0 || ir_is(mlirOperationGetParentOperation(op), "vector.mask"))
    return "the transfer is masked";
  if (!mlirAffineMapIsMinorIdentity(mlirAffineMapAttrGetValue(ir_attribute(op, "permutation_map"))))
    return "the map is not a minor identity";
  if (is_scalable_vector(vector))
    return "the vector is scalable";
  if (mlirTypeIsAVector(mlirShapedTypeGetElementType(operand_type(op, base))))
    return "the elements are vectors";
  return NULL;
}

// Lists of offsets may stop short of the rank.
static int64_t slice_offset(MlirOperation slice, intptr_t dimension) {
  MlirAttribute offsets = ir_attribute(slice, "offsets");
  return dimension < mlirArrayAttrGetNumElements(offsets)
             ? mlirIntegerAttrGetValueInt(mlirArrayAttrGetElement(offsets, dimension))
             : 0;
}

static bool is_unit_slice(MlirOperation op, const char *name) {
  if (!ir_is(op, name))
    return false;
  MlirAttribute strides = ir_attribute(op, "strides");
  for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(strides); i++)
    if (mlirIntegerAttrGetValueInt(mlirArrayAttrGetElement(strides, i)) != 1)
      return false;
  return true;
}

// Adds the transfer's indices, moved to a slice of its vector, and its map and bounds checks.
static void add_position(const AssayMatch *match, MlirOperationState *state, intptr_t base,
                         MlirOperation slice) {
  intptr_t rank = mlirShapedTypeGetRank(operand_type(match->op, base));
  intptr_t leading = rank - mlirShapedTypeGetRank(sole_result_type(slice));
  for (intptr_t i = 0; i < rank; i++) {
    MlirValue index = mlirOperationGetOperand(match->op, base + 1 + i);
    int64_t offset = i < leading ? 0 : slice_offset(slice, i - leading);
    op_add_operand(state, build_sum(match, 1, &index, offset));
  }
  for (const char *const *name =
           (const char *const[]){"permutation_map", "in_bounds", "operandSegmentSizes", NULL};
       *name; name++)
    op_add_attribute(state, *name, ir_attribute(match->op, *name));
}

// Each new read stands where the old one does, since memory may change before its slice is taken.
static bool split_read(const AssayMatch *match) {
  MlirOperation read = match->op;
  MlirValue vector = sole_result(read);
  const char *obstacle = find_obstacle(match, 0, mlirValueGetType(vector));
  if (obstacle)
    return match->fail(match, obstacle);
  if (!mlirValueGetFirstUse(vector).ptr)
    return match->fail(match, "the vector is unused");
  FOR_EACH_USE(use, vector)
    if (!is_unit_slice(mlirOpOperandGetOwner(use), "vector.extract_strided_slice"))
      return match->fail(match, "a user is not a slice");
  if (!match->allows(match, read, 0))
    return match->fail(match, "the filter skips it");

  MlirValue padding = mlirOperationGetOperand(read, mlirOperationGetNumOperands(read) - 1);
  for (MlirOpOperand use; (use = mlirValueGetFirstUse(vector)).ptr;) {
    MlirOperation slice = mlirOpOperandGetOwner(use);
    MlirOperationState state = op_begin(match, "vector.transfer_read");
    op_add_operand(&state, mlirOperationGetOperand(read, 0));
    add_position(match, &state, 0, slice);
    op_add_operand(&state, padding);
    mlirRewriterBaseReplaceOpWithOperation(match->rewriter, slice,
                                           op_finish(match, &state, sole_result_type(slice)));
  }
  mlirRewriterBaseEraseOp(match->rewriter, read);
  return true;
}

// An inserted vector of lower rank fills the trailing dimensions.
static int64_t piece_size(MlirOperation insert, intptr_t dimension) {
  MlirType piece = operand_type(insert, 0);
  dimension -= mlirShapedTypeGetRank(sole_result_type(insert)) - mlirShapedTypeGetRank(piece);
  return dimension < 0 ? 1 : mlirShapedTypeGetDimSize(piece, dimension);
}

static bool pieces_overlap(MlirOperation left, MlirOperation right) {
  for (intptr_t i = 0; i < mlirShapedTypeGetRank(sole_result_type(left)); i++)
    if (slice_offset(left, i) + piece_size(left, i) <= slice_offset(right, i) ||
        slice_offset(right, i) + piece_size(right, i) <= slice_offset(left, i))
      return false;
  return true;
}

// Negative if it overflows.
static int64_t lane_count(MlirType vector) {
  int64_t count = 1;
  for (intptr_t i = 0; i < mlirShapedTypeGetRank(vector); i++)
    if (__builtin_mul_overflow(count, mlirShapedTypeGetDimSize(vector, i), &count))
      return -1;
  return count;
}

// Collects, from the last, the inserts that set every lane just once. Returns 0 if there are none.
static size_t collect_pieces(MlirValue vector, MlirOperation *pieces) {
  size_t count = 0;
  for (int64_t unset = lane_count(mlirValueGetType(vector)); unset > 0; count++) {
    MlirOperation insert = ir_definition(vector);
    if (count == MAXIMUM_PIECES || !is_unit_slice(insert, "vector.insert_strided_slice"))
      return 0;
    for (size_t i = 0; i < count; i++)
      if (pieces_overlap(pieces[i], insert))
        return 0;
    pieces[count] = insert;
    unset -= lane_count(operand_type(insert, 0));
    vector = mlirOperationGetOperand(insert, 1);
  }
  return count;
}

// A piece at the whole vector's rank: only a vector's own dimensions have bounds checks.
static MlirValue build_piece(const AssayMatch *match, MlirOperation insert) {
  MlirType whole = sole_result_type(insert);
  intptr_t rank = mlirShapedTypeGetRank(whole);
  MlirValue piece = mlirOperationGetOperand(insert, 0);
  if (mlirShapedTypeGetRank(mlirValueGetType(piece)) == rank)
    return piece;
  g_autofree int64_t *shape = g_new(int64_t, rank);
  for (intptr_t i = 0; i < rank; i++)
    shape[i] = piece_size(insert, i);
  MlirOperationState state = op_begin(match, "vector.broadcast");
  op_add_operand(&state, piece);
  MlirType type = mlirVectorTypeGet(rank, shape, mlirShapedTypeGetElementType(whole));
  return sole_result(op_finish(match, &state, type));
}

static bool split_write(const AssayMatch *match) {
  MlirOperation write = match->op;
  const char *obstacle = find_obstacle(match, 1, operand_type(write, 0));
  if (obstacle)
    return match->fail(match, obstacle);
  MlirOperation pieces[MAXIMUM_PIECES];
  size_t count = collect_pieces(mlirOperationGetOperand(write, 0), pieces);
  if (count == 0)
    return match->fail(match, "the vector is not assembled from disjoint slices");
  if (!match->allows(match, write, 0))
    return match->fail(match, "the filter skips it");

  MlirType result = mlirOperationGetNumResults(write) ? sole_result_type(write) : (MlirType){NULL};
  MlirValue destination = mlirOperationGetOperand(write, 1);
  while (count-- > 0) {
    MlirOperationState state = op_begin(match, "vector.transfer_write");
    op_add_operand(&state, build_piece(match, pieces[count]));
    op_add_operand(&state, destination);
    add_position(match, &state, 1, pieces[count]);
    MlirOperation part = op_finish(match, &state, result);
    if (result.ptr)
      destination = sole_result(part);
  }
  if (result.ptr)
    mlirRewriterBaseReplaceOpWithValues(match->rewriter, write, 1, &destination);
  else
    mlirRewriterBaseEraseOp(match->rewriter, write);
  return true;
}

const AssayPattern split_transfer_patterns[] = {
    {"SplitTransferRead", "vector.transfer_read", split_read},
    {"SplitTransferWrite", "vector.transfer_write", split_write},
    {NULL}};
