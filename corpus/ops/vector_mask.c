// Masks: the ops that make them, and vector.mask.
#include "corpus/ops/common.h"

// A bound at either end is what folders look for.
static int draw_mask_bound(Builder *b, int lanes) {
  return chance(b, OFTEN) ? lanes : (1 + pick(b, lanes + 1)) % (lanes + 1);
}

static Value *write_create_mask(Builder *b, const Request *request) {
  const Type *type = &request->type;
  Values bounds = {0};
  for (int i = 0; i < MAX(type->rank, 1); i++) {
    int bound = draw_mask_bound(b, type->rank ? vector_lanes(b, type, i) : 1);
    if (chance(b, SELDOM))
      bound += bound ? 1 : -1;
    values_add(&bounds, index_equal(b, bound));
  }
  return emit_op(b, type, "vector.create_mask $V : $R", &bounds);
}

static Value *write_constant_mask(Builder *b, const Request *request) {
  const Type *type = &request->type;
  int bounds[MAXIMUM_RANK] = {0}, count = MAX(type->rank, 1);
  // If one bound is zero all must be, and a scalable dimension is all or nothing.
  for (int i = 0, empty = chance(b, CORNER); i < count && !empty; i++) {
    int size = type->rank ? type->sizes[i] : 1;
    bounds[i] = has_bit(type->hidden, i) || chance(b, OFTEN) ? size : pick_between(b, 1, size);
  }
  return emit_op(b, type, "vector.constant_mask $L : $R", count, bounds);
}

Value *mask_operand(Builder *b, const Type *like) {
  Type type = type_with_element(like, I1);
  Value *last = b->echo.mask;
  if (last && type_alike(&last->type, &type) && echoes(b))
    return last;
  static const char *const makers[] = {NULL, "vector.create_mask", "vector.constant_mask"};
  const char *maker = PICK(b, makers);
  Value *mask = maker ? write_named(b, maker, &type) : operand(b, &type);
  return b->echo.mask = mask->is_poison ? new_argument(b, &type) : mask;
}

Value *draw_enclosing_mask(Builder *b, const Request *request, const Type *like) {
  return request->masked || chance(b, SELDOM) ? mask_operand(b, like) : NULL;
}

void begin_masked(Builder *b, Value *mask) {
  if (mask)
    emit(b, "vector.mask $v { ", mask);
}

void end_masked(Builder *b, Value *mask, Value *result) {
  if (mask)
    emit(b, result->type.kind == KIND_MEMREF ? " } : $t" : " } : $t -> $t", mask, result);
}

static Value *write_empty_mask(Builder *b, const Type *type) {
  Value *value = operand(b, type), *mask = mask_operand(b, type);
  Value *passthru = chance(b, EVEN) ? operand_for(b, type, ROLE_SIDE) : NULL;
  Value *result = begin_op(b, type);
  emit(b, passthru ? "vector.mask $v, $v" : "vector.mask $v", mask, passthru);
  emit(b, " { vector.yield $u", value);
  end_masked(b, mask, result);
  return end_op(b, result);
}

static Value *write_mask(Builder *b, const Request *request) {
  static const char *const maskable[] = {
      "vector.transfer_read", "vector.transfer_write", "vector.multi_reduction", "vector.reduction",
      "vector.contract",      "vector.outerproduct",   "vector.gather"};
  Request masked = *request;
  masked.masked = true;
  if (request->type.kind == KIND_VECTOR && request->type.rank > 0 && chance(b, CORNER))
    return write_empty_mask(b, &request->type);
  for (unsigned i = 0, start = pick(b, G_N_ELEMENTS(maskable)); i < G_N_ELEMENTS(maskable); i++) {
    const Op *op = menu_op(b->menu, maskable[(start + i) % G_N_ELEMENTS(maskable)]);
    if (op_accepts(op, &request->type, request->forward))
      return write_op(b, op, &masked, b->subject);
  }
  return NULL;
}

const Recipe vector_mask_recipes[] = {
    {"vector.create_mask", write_create_mask, VECTOR | OF_BOOL},
    {"vector.constant_mask", write_constant_mask, VECTOR | OF_BOOL},
    {0}};

const Recipe vector_masked_recipes[] = {
    {"vector.mask", write_mask, VECTORS | SHAPED, VECTORS | SHAPED}, {0}};
