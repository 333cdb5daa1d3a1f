// Vector ops that rearrange or repeat all the elements of their operands.
#include "corpus/ops/common.h"

static Type broadcast_source(Builder *b, const Type *result) {
  int rank = chance(b, 100 - OFTEN) ? pick(b, result->rank + 2) - 1 : -1;
  if (rank < 0)
    return scalar_type(result->element);
  Type source = type_select(result, ~low_bits(result->rank - rank));
  for (int i = 0; i < rank; i++)
    if (chance(b, CORNER)) {
      source.sizes[i] = 1;
      source.hidden &= ~(1U << i);
    }
  return source;
}

static Type broadcast_result(Builder *b, const Type *source) {
  Type result =
      draw_shape(b, KIND_VECTOR, source->element, source->rank < 4 ? (1 + pick(b, 3)) % 3 : 0);
  for (int i = 0; i < source->rank; i++)
    if (type_stated_size(source, i) == 1 && chance(b, EVEN))
      draw_dimension(b, &result);
    else
      type_add_from(&result, source, i);
  return result;
}

static Value *write_broadcast(Builder *b, const Request *request) {
  Type source = request->forward ? request->type : broadcast_source(b, &request->type);
  Type result = request->forward ? broadcast_result(b, &source) : request->type;
  bool splat = source.kind == KIND_SCALAR && !request->forward && !chance(b, OFTEN);
  return emit_op(b, &result, "vector.broadcast $u to $R",
                 splat ? padding_operand(b, source.element) : operand(b, &source));
}

// Unit dimensions come and go; the others stay as they are.
static Type vary_unit_dimensions(Builder *b, const Type *type) {
  Type other = type_begin(KIND_VECTOR, type);
  for (int i = 0; i <= type->rank; i++) {
    if (other.rank + type->rank - i < 5 && chance(b, i == 0 ? EVEN : CORNER))
      type_add(&other, 1, false);
    if (i < type->rank && (type_stated_size(type, i) != 1 || chance(b, OFTEN)))
      type_add_from(&other, type, i);
  }
  return other;
}

static Value *write_shape_cast(Builder *b, const Request *request) {
  const Type *type = &request->type;
  Type other;
  if (type_count(&b->echo.reshaped) == type_count(type) && b->echo.reshaped.kind == KIND_VECTOR &&
      !b->echo.reshaped.hidden && !type->hidden && chance(b, OFTEN)) {
    other = type_with_element(&b->echo.reshaped, type->element);
  } else if (__builtin_popcount(type->hidden) > 1 || chance(b, EVEN)) {
    other = vary_unit_dimensions(b, type);
  } else {
    other = draw_same_count(b, type);
    if (type->hidden && other.rank == 0)
      type_add(&other, 1, false);
    other.hidden = type->hidden ? 1U << (other.rank - 1) : 0;
  }
  b->echo.reshaped = *type;
  return emit_op(b, request->forward ? &other : type, "vector.shape_cast $u to $R",
                 operand(b, request->forward ? type : &other));
}

static Value *write_transpose(Builder *b, const Request *request) {
  int rank = request->type.rank, permutation[MAXIMUM_RANK], inverse[MAXIMUM_RANK];
  draw_permutation(b, rank, permutation);
  invert_permutation(rank, permutation, inverse);
  Type source = request->forward ? request->type : type_permute(&request->type, inverse);
  Type result = type_permute(&source, permutation);
  Value *value = operand(b, &source);
  return emit_op(b, &result, "vector.transpose $v, $L : $t to $R", value, rank, permutation, value);
}

static Value *write_bitcast(Builder *b, const Request *request) {
  static const Element elements[] = {I8, I32, F32, F16, 16, I64, 4, I1, BF16, F64, 2, 24};
  const Type *type = &request->type;
  int last = type->rank - 1,
      bits = element_width(type->element) * (last < 0 ? 1 : type->sizes[last]);
  uint8_t weights[G_N_ELEMENTS(elements) + 1] = {[G_N_ELEMENTS(elements)] = 1};
  for (unsigned i = 0; i < G_N_ELEMENTS(elements); i++) {
    int width = element_width(elements[i]);
    weights[i] =
        elements[i] != type->element && bits % width == 0 && bits / width <= (last < 0 ? 1 : 16)
            ? 4
            : 0;
  }
  unsigned chosen = WEIGHTED(b, weights);
  Type other =
      type_with_element(type, chosen < G_N_ELEMENTS(elements) ? elements[chosen] : type->element);
  if (last >= 0)
    other.sizes[last] = bits / element_width(other.element);
  return emit_op(b, request->forward ? &other : type, "vector.bitcast $u to $R",
                 operand(b, request->forward ? type : &other));
}

// Relates a vector to the one with twice its last dimension. False if that is odd.
static bool relate_halves(const Type *type, bool is_half, Type *half, Type *whole) {
  *half = *whole = *type;
  if (type->rank == 0) {
    type_add(whole, 2, false);
    return is_half;
  }
  int last = type->rank - 1;
  whole->sizes[last] *= is_half ? 2 : 1;
  half->sizes[last] = whole->sizes[last] / 2;
  return whole->sizes[last] % 2 == 0;
}

static Value *write_interleave(Builder *b, const Request *request) {
  Type half, whole;
  if (!relate_halves(&request->type, request->forward, &half, &whole))
    return NULL;
  Values operands = same_operands(b, &half, 2);
  return emit_op(b, &whole, "vector.interleave $V : $T -> $R", &operands, &half);
}

static Value *write_deinterleave(Builder *b, const Request *request) {
  Type half, whole;
  if (!relate_halves(&request->type, !request->forward || request->root, &half, &whole))
    return NULL;
  Value *source = operand(b, &whole), *like = new_value(b, &half);
  Values results = begin_op_like(b, &(Values){2, {like, like}});
  emit(b, "vector.deinterleave $u -> $T", source, &half);
  end_op_with(b, &results);
  return results.at[pick(b, 2)];
}

// The mask takes each row in turn, alternates between the operands, or is arbitrary.
static int draw_shuffle_entry(Builder *b, int form, int position, int first, int total) {
  if (form == 2)
    return chance(b, SELDOM) ? -1 : pick(b, total);
  return (form == 0   ? position
          : form == 1 ? position / 2 + position % 2 * first
                      : first + position) %
         total;
}

static Value *write_shuffle(Builder *b, const Request *request) {
  Type types[2] = {request->type, request->type}, result = request->type;
  if (result.hidden || (result.rank == 0 && !request->forward) ||
      (result.rank && result.sizes[0] > LISTED_ELEMENT_LIMIT))
    return NULL;
  if (result.rank == 0)
    type_add(&result, 1, false);
  for (int i = request->forward; i < 2 && request->type.rank > 0; i++)
    types[i].sizes[0] = chance(b, OFTEN) ? draw_positive_size(b)
                        : i              ? types[0].sizes[0]
                                         : MAX(result.sizes[0] / pick_between(b, 1, 2), 1);
  int first = request->type.rank ? types[0].sizes[0] : 1,
      total = first + (request->type.rank ? types[1].sizes[0] : 1);
  if (request->forward) {
    int lengths[] = {first, total, pick_between(b, 1, 4)};
    result.sizes[0] = PICK(b, lengths);
  }
  int mask[4 * LISTED_ELEMENT_LIMIT], form = pick(b, 4);
  for (int i = 0; i < result.sizes[0]; i++)
    mask[i] = draw_shuffle_entry(b, form, i, first, total);
  Values operands = {1, {operand(b, &types[0])}};
  values_add(&operands, operand(b, &types[1]));
  return emit_op(b, &result, "vector.shuffle $V $L : $Y", &operands, result.sizes[0], mask,
                 &operands);
}

static Value *write_step(Builder *b, const Request *request) {
  return emit_op(b, &request->type, "vector.step : $R");
}

static Value *write_vscale(Builder *b, const Request *request) {
  int vscale = hinted_vscale(b);
  return with_range(emit_op(b, &request->type, "vector.vscale"), vscale, vscale);
}

static Value *write_print(Builder *b, const Request *request) {
  Value *value = operand(b, &request->type);
  emit(b, "vector.print $u\n", value);
  return value;
}

const Recipe vector_shape_recipes[] = {
    {"vector.broadcast", write_broadcast, VECTORS, VECTORS | SCALAR, .maximum_rank = 5},
    {"vector.shape_cast", write_shape_cast, VECTORS, VECTORS},
    {"vector.transpose", write_transpose, VECTORS, VECTORS},
    {"vector.bitcast", write_bitcast, VECTOR | OF_BITS | OF_FLOAT, VECTOR | OF_BITS | OF_FLOAT},
    {0}};

const Recipe vector_shuffle_recipes[] = {
    {"vector.shuffle", write_shuffle, VECTORS, VECTORS},
    {"vector.interleave", write_interleave, VECTORS, VECTORS},
    {"vector.deinterleave", write_deinterleave, VECTORS, VECTORS, .minimum_rank = 1},
    {"vector.step", write_step, VECTOR | OF_INDEX, .minimum_rank = 1, .maximum_rank = 1},
    {0}};

const Recipe vector_other_recipes[] = {
    {"vector.vscale", write_vscale, INDICES},
    {"vector.print", write_print, 0, VECTORS | SCALAR, .effect = true},
    {0}};
