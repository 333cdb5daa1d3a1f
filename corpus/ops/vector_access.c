// Vector loads and stores that must stay in bounds: plain, masked, compressed and gathered.
#include "corpus/ops/common.h"

static Type buffer_around(Builder *b, const Type *vector) {
  Type buffer = type_begin(KIND_MEMREF, vector);
  for (int outer = vector->rank < 3 && chance(b, EVEN) ? pick_between(b, 1, 2) : 0; outer > 0;
       outer--) {
    int size = draw_positive_size(b);
    type_add(&buffer, size, draw_hidden(b));
  }
  for (int i = 0; i < vector->rank; i++) {
    int size = vector_lanes(b, vector, i);
    size += pick(b, 3);
    type_add(&buffer, size, draw_hidden(b));
  }
  return buffer;
}

static Type vector_within(Builder *b, const Type *buffer, int rank) {
  Type vector = type_begin(KIND_VECTOR, buffer);
  for (int i = buffer->rank - rank; i < buffer->rank; i++) {
    int size = buffer->sizes[i] - pick(b, buffer->sizes[i]);
    bool scalable = i == buffer->rank - 1 && chance(b, SCALABLE) && size >= hinted_vscale(b);
    type_add(&vector, scalable ? size / hinted_vscale(b) : size, scalable);
  }
  return vector;
}

bool draw_vector_window(Builder *b, const Request *request, int maximum_rank, Type *buffer,
                        Type *vector) {
  Type anchor = request->type, *type = &anchor;
  if (request->root && anchor.kind == KIND_VECTOR)
    anchor = type_select(type, low_bits(maximum_rank));
  if (type_count(type) == 0 || (type->kind == KIND_VECTOR && type->rank > maximum_rank))
    return false;
  *buffer = type->kind == KIND_VECTOR ? buffer_around(b, type) : *type;
  int rank = MIN(type->rank, maximum_rank);
  *vector = type->kind == KIND_VECTOR ? *type
                                      : vector_within(b, type, rank ? pick_between(b, 1, rank) : 0);
  return true;
}

Value *with_unit_stride(Builder *b, Value *buffer) {
  Type plain = type_as(KIND_MEMREF, &buffer->type);
  return type_has_unit_stride(&buffer->type) ? buffer : new_argument(b, &plain);
}

static const char *draw_alignment(Builder *b) { return chance(b, RARE) ? " {alignment = 1}" : ""; }

enum { STORES = 1, MASKED = 2, ONE_DIMENSION = 4 };

static Value *write_access(Builder *b, const Request *request) {
  unsigned variant = request->recipe->variant;
  Type type, vector;
  if (!draw_vector_window(b, request, variant & ONE_DIMENSION ? 1 : MAXIMUM_RANK, &type, &vector) ||
      (variant & ONE_DIMENSION && vector.hidden))
    return NULL;
  Values position = position_in(b, &type, &vector);
  Value *mask = variant & MASKED ? mask_operand(b, &vector) : NULL;
  Value *data = variant ? operand_for(b, &vector, variant & STORES ? ROLE_MAIN : ROLE_SIDE) : NULL;
  Value *buffer =
      with_unit_stride(b, variant & STORES ? destination_operand(b, &type) : operand(b, &type));
  const char *alignment = draw_alignment(b);
  if (!variant)
    return emit_op(b, &vector, "vector.load $v[$V]$s : $t, $R", buffer, &position, alignment,
                   buffer);
  if (!(variant & STORES))
    return emit_op(b, &vector, "$s $v[$V], $v, $v$s : $t, $t, $R into $R", request->name, buffer,
                   &position, mask, data, alignment, buffer, mask);
  if (mask)
    emit(b, "$s $v[$V], $v, $v$s : $t, $t, $t", request->name, buffer, &position, mask, data,
         alignment, buffer, mask, data);
  else
    emit(b, "vector.store $v, $v[$V]$s : $t, $t", data, buffer, &position, alignment, buffer, data);
  return end_update(b, buffer);
}

// Offsets below `limit`: consecutive, falling, or (if they may repeat) all the same.
static Value *offsets_operand(Builder *b, const Type *vector, int limit, bool distinct) {
  Type type = type_with_element(vector, chance(b, EVEN) ? I32 : INDEX);
  int count = type_count(vector), numbers[LISTED_ELEMENT_LIMIT], form = pick(b, distinct ? 2 : 3);
  if (form == 0 && vector->rank == 1 && type.element == INDEX &&
      limit >= vector_lanes(b, vector, 0) && chance(b, EVEN))
    return emit_op(b, &type, "vector.step : $R");
  for (int i = 0; i < count; i++)
    numbers[i] = form == 0 ? i % limit : limit - 1 - (form == 1 ? i % limit : 0);
  return new_listed_constant(b, &type, numbers);
}

static Value *write_gather(Builder *b, const Request *request) {
  bool stores = request->recipe->variant;
  Type type = request->type, vector = request->type;
  if (type.kind == KIND_VECTOR) {
    Type row = type_begin(KIND_VECTOR, &vector);
    type_add(&row, type_count(&vector), vector.hidden);
    type = buffer_around(b, &row);
    type.kind = !stores && chance(b, OFTEN) ? KIND_TENSOR : KIND_MEMREF;
  } else if (type_count(&type) > 0) {
    vector = stores || chance(b, EVEN)
                 ? vector_within(b, &type, 1)
                 : draw_shape(b, KIND_VECTOR, type.element, pick_between(b, 1, 2));
  }
  if (type_count(&type) == 0 || type_count(&vector) > LISTED_ELEMENT_LIMIT ||
      (stores && vector.hidden))
    return NULL;
  Type row = type_begin(KIND_VECTOR, &vector);
  type_add(&row, MIN(type.sizes[type.rank - 1], type_count(&vector) + 1), false);
  Values position = position_in(b, &type, &row);
  Value *offsets = offsets_operand(b, &vector, row.sizes[0], stores),
        *mask = mask_operand(b, &vector);
  Value *data = operand_for(b, &vector, stores ? ROLE_MAIN : ROLE_SIDE);
  Value *base = stores ? destination_operand(b, &type) : operand(b, &type);
  Value *enclosing = stores ? NULL : draw_enclosing_mask(b, request, &vector);
  Value *result = stores ? begin_update(b, base) : begin_op(b, &vector);
  begin_masked(b, enclosing);
  emit(b, "$s $v[$V] [$v], $v, $v$s : $t, $t, $t, $t", request->name, base, &position, offsets,
       mask, data, draw_alignment(b), base, offsets, mask, data);
  if (result != base)
    emit(b, stores ? " -> $t" : " into $t", result);
  end_masked(b, enclosing, result);
  return end_update(b, result);
}

// Our types have no vectors as elements, so the cast buffer is read at once.
static Value *write_type_cast(Builder *b, const Request *request) {
  Type type = type_as(KIND_MEMREF, &request->type);
  if (type.hidden)
    return NULL;
  type.space = 0;
  Value *buffer = exact_operand(b, &type, ROLE_MAIN), *cast = new_value(b, &type);
  emit(b, "$n = vector.type_cast $u to memref<$T>\n", cast, buffer, &request->type);
  return emit_op(b, &request->type, "memref.load $v[] : memref<$R>", cast);
}

#define LOAD(variant, rank) write_access, VECTORS, MEMREFS, variant, NULL, rank, .effect = true
#define STORE(variant, rank)                                                                       \
  write_access, MEMREFS, MEMREFS | VECTOR, STORES | (variant), NULL, rank, .effect = true

const Recipe vector_access_recipes[] = {
    {"vector.load", LOAD(0, 0)},
    {"vector.store", STORE(0, 0)},
    {"vector.maskedload", LOAD(MASKED, 1)},
    {"vector.maskedstore", STORE(MASKED, 1)},
    {"vector.expandload", LOAD(MASKED | ONE_DIMENSION, 1)},
    {"vector.compressstore", STORE(MASKED | ONE_DIMENSION, 1)},
    {"vector.gather", write_gather, VECTORS, SHAPED | OF_ANY, false, NULL, 1, .effect = true},
    {"vector.scatter", write_gather, SHAPED | OF_ANY, SHAPED | VECTORS, true, NULL, 1,
     .effect = true},
    {"vector.type_cast", write_type_cast, VECTORS, .minimum_rank = 1, .effect = true},
    {0}};
