// Indices whose run-time values the generator has chosen, written so that patterns can or cannot
// see those values.
#include "corpus/builder/builder.h"

static const Type index_type = {.element = INDEX};

typedef struct {
  int low, high;
  bool affine_only;
} Wanted;

static bool is_within(const Value *value, const void *context) {
  const Wanted *wanted = context;
  return value->known && value->type.element == INDEX && value->low >= wanted->low &&
         value->high <= wanted->high &&
         (!wanted->affine_only || value->depth == 0 || value->affine);
}

static bool varies_within(const Value *value, const void *context) {
  return value->depth > 0 && is_within(value, context);
}

static int dimension_of_size(const Type *type, int size) {
  for (int i = 0; i < type->rank; i++)
    if (type->sizes[i] == size)
      return i;
  return -1;
}

static bool has_size(const Value *value, const void *size) {
  return type_in(&value->type, SHAPED | OF_ANY) &&
         dimension_of_size(&value->type, *(const int *)size) >= 0;
}

static Value *index_as_dimension(Builder *b, int number) {
  Value *shaped = find_value(b, has_size, &number);
  if (!shaped)
    return known_argument(b, INDEX, number);
  Value *position = known_constant(b, INDEX, dimension_of_size(&shaped->type, number));
  // Reading a size does not make the contents matter.
  return emit_op(b, &index_type, "$s.dim $n, $v : $t",
                 shaped->type.kind == KIND_TENSOR ? "tensor" : "memref", shaped, position, shaped);
}

static Value *index_as_computed(Builder *b, int number) {
  int part = pick_between(b, 1, 3), form = pick(b, 6);
  if (form == 0 && b->vscale && number % b->vscale == 0) {
    Value *scale = write_named(b, "vector.vscale", &index_type);
    Value *factor = known_constant(b, INDEX, number / b->vscale);
    return emit_op(b, &index_type, "arith.muli $v, $v : index", scale, factor);
  }
  if (form == 1) {
    Value *larger = known_argument(b, INDEX, number + part - 1);
    return emit_op(b, &index_type, "affine.min affine_map<(d0) -> (d0, $d)>($v)", number, larger);
  }
  if (form == 2)
    return emit_op(b, &index_type, "arith.index_cast $u to index", known_argument(b, I32, number));
  if (form == 3) {
    int factor = draw_divisor(b, ABS(number));
    Value *quotient = known_argument(b, INDEX, number / factor);
    return emit_op(b, &index_type, "affine.apply affine_map<(d0) -> (d0 * $d)>($v)", factor,
                   quotient);
  }
  Value *rest = index_equal(b, number - part);
  if (form == 4)
    return emit_op(b, &index_type, "arith.addi $v, $v : index", rest,
                   known_constant(b, INDEX, part));
  return emit_op(b, &index_type, "affine.apply affine_map<(d0) -> (d0 + $d)>($v)", part, rest);
}

Value *index_equal(Builder *b, int number) {
  Value *value = find_value(b, is_within, &(Wanted){number, number, b->affine_only});
  if (value && echoes(b))
    return value;
  Disguise disguise = WEIGHTED(b, DISGUISE_WEIGHTS);
  if (disguise == AS_CONSTANT)
    return known_constant(b, INDEX, number);
  if (disguise == AS_ARGUMENT || (b->affine_only && b->depth > 0))
    return known_argument(b, INDEX, number);
  value = disguise == AS_DIMENSION ? index_as_dimension(b, number) : index_as_computed(b, number);
  return with_range(value, number, number);
}

// An induction variable that stays within the range, or null.
static Value *varying_index(Builder *b, int low, int high) {
  if (b->depth == 0)
    return NULL;
  Value *value = find_value(b, varies_within, &(Wanted){low, high, b->affine_only});
  return value && !chance(b, CORNER) ? value : NULL;
}

// Most patterns want the lowest, so it gets a share beyond its own.
static int draw_number(Builder *b, int low, int high) {
  if (low == high || walking(b))
    return pick_between(b, low, high);
  return chance(b, 100 - OFTEN) ? pick_between(b, low, high) : low;
}

Value *index_within(Builder *b, int low, int high) {
  Value *value = varying_index(b, low, high);
  return value ? value : index_equal(b, draw_number(b, low, high));
}

Mixed mixed_equal(Builder *b, int number, bool hidden) {
  return (Mixed){hidden ? index_equal(b, number) : NULL, number};
}

Mixed mixed_within(Builder *b, int low, int high) {
  Value *value = varying_index(b, low, high);
  if (value)
    return (Mixed){value, value->high};
  int number = draw_number(b, low, high);
  return mixed_equal(b, number, draw_hidden(b));
}

Values hidden_sizes(Builder *b, const Type *type) {
  Values sizes = {0};
  for (int i = 0; i < type->rank; i++)
    if (has_bit(type->hidden, i))
      values_add(&sizes, index_equal(b, type->sizes[i]));
  return sizes;
}

Values position_in(Builder *b, const Type *type, const Type *block) {
  Echo *echo = &b->echo;
  bool repeat = echo->position.count && type_same_sizes(&echo->position_type, type) && echoes(b);
  Values position = {0};
  for (int i = 0; i < type->rank; i++) {
    int inner = block ? i - (type->rank - block->rank) : -1;
    Wanted wanted = {0, type->sizes[i] - (inner < 0 ? 1 : vector_lanes(b, block, inner)),
                     b->affine_only};
    values_add(&position, repeat && is_within(echo->position.at[i], &wanted)
                              ? echo->position.at[i]
                              : index_within(b, 0, wanted.high));
  }
  echo->position_type = *type;
  return echo->position = position;
}
