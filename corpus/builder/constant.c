// Constants, mostly at the edges of their types. They all stand at the top of the function, where
// the greedy driver would move them anyway.
#include "corpus/builder/builder.h"

enum { LITERALS = 16, INEXACT_FLOAT = 13 };

// Identities and absorbing elements are what most folders look for.
static const uint8_t literal_weights[LITERALS] = {9, 9, 6, 4, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 4};

static unsigned __int128 integer_literal(Builder *b, int literal, int width) {
  const unsigned __int128 one = 1, sign = one << (width - 1);
  // The bits that a neighbouring cast adds or drops.
  int cast = b->echo.element ? ABS(width - element_width(b->echo.element)) : 0;
  const unsigned __int128 edges[] = {0, 1,        -one,      2,     sign, sign - 1,
                                     3, -2 * one, width - 1, width, 4,    cast ? cast : width / 2};
  if (literal < (int)G_N_ELEMENTS(edges))
    return edges[literal];
  if (literal == LITERALS - 1)
    return pick(b, 64) - 16;
  // A power of two, a mask of low bits or a mask of high bits.
  unsigned __int128 power = one << (width / 2 + pick(b, width)) % width;
  return literal == LITERALS - 2 ? power : literal == LITERALS - 3 ? power - 1 : -power;
}

static void emit_integer(Builder *b, unsigned __int128 bits, int width) {
  bits <<= 128 - width;
  __int128 number = (__int128)bits >> (128 - width);
  bits >>= 128 - width;
  if (width == 1)
    append_decimal(b->out, (long long)bits);
  else if (number == (long long)number)
    append_decimal(b->out, (long long)number);
  else
    g_string_append_printf(b->out, "0x%llX%016llX", (unsigned long long)(bits >> 64),
                           (unsigned long long)bits);
}

static const char *float_literal(int literal, Element element) {
  const FloatFormat *format = element_format(element);
  const char *const literals[LITERALS] = {
      "0.0", "1.0", "-0.0", "-1.0",     format->infinity, format->negative_infinity,
      "2.0", "0.5", "3.0",  "-0.5",     "-2.0",           "0.75",
      "2.5", "0.1", "4.0",  format->nan};
  // This format holds only positive powers of two.
  const char *const powers[] = {"0x7F", "0x80", "0x7E", format->infinity, "0x00", format->nan};
  return element == F8E8M0 ? powers[literal % G_N_ELEMENTS(powers)] : literals[literal];
}

static void emit_literal(Builder *b, Element element) {
  Echo *echo = &b->echo;
  if (walking(b))
    echo->literal = (int)choices_variant(b->choices, element == I1 ? 2 : LITERALS);
  else if (!echo->has_literal || !chance(b, CORNER))
    echo->literal = (int)WEIGHTED(b, literal_weights);
  echo->has_literal = true;
  int width = element_width(element);
  // Near the ends of the exponent's range, and where rounding to an integer is delicate.
  static const char *const extremes[] = {"0.1",       "1.0e+30", "-1.0e+30",   "1.0e-40",
                                         "8388609.0", "65504.0", "0.49999997", "-2.5"};
  if (element_class(element) == CLASS_FLOAT)
    emit(b, "$s",
         echo->literal == INEXACT_FLOAT && width >= 16 ? PICK(b, extremes)
                                                       : float_literal(echo->literal, element));
  else
    emit_integer(b, integer_literal(b, echo->literal, width), width);
}

// For floats, the numbers select literals.
static void emit_nested(Builder *b, const Type *type, int dimension, const int **next) {
  if (dimension < type->rank) {
    for (int i = 0; i < type->sizes[dimension]; i++) {
      emit(b, i ? ", " : "[");
      emit_nested(b, type, dimension + 1, next);
    }
    emit(b, "]");
  } else if (element_class(type->element) == CLASS_FLOAT) {
    emit(b, "$s", float_literal((*(*next)++ + LITERALS) % LITERALS, type->element));
  } else {
    emit_integer(b, *(*next)++, element_width(type->element));
  }
}

// A list takes few choices. Its elements count up, or have two values: split at some place as in a
// mask, or with one exception, which a test for a splat or a sequence must not miss.
static void draw_list(Builder *b, Element element, int count, int *numbers) {
  enum { COUNTING, SPLIT, ALL_BUT_ONE, COUNTING_BUT_ONE };
  static const uint8_t weights[] = {4, 2, 1, 1};
  unsigned form = WEIGHTED(b, weights);
  int start = chance(b, EVEN) ? pick(b, LITERALS) - 2 : 0;
  int place = form == COUNTING ? count : 1 + pick(b, count - 1);
  for (int i = 0; i < count; i++) {
    int step = form == SPLIT ? i < place : form == ALL_BUT_ONE ? i == place : i + (i == place);
    numbers[i] = element == I1 ? (start + step + 3) % 3 != 0 : start + step;
  }
}

void emit_dense(Builder *b, const Type *type) {
  int count = type_count(type);
  emit(b, "dense<");
  if (count > 1 && count <= ELEMENT_LIMIT && !type->hidden && chance(b, EVEN)) {
    int numbers[ELEMENT_LIMIT];
    draw_list(b, type->element, count, numbers);
    emit_nested(b, type, 0, &(const int *){numbers});
  } else if (count > 0) {
    emit_literal(b, type->element);
  }
  emit(b, ">");
}

static Value *begin_constant(Builder *b, const Type *type) {
  Type stated = *type;
  if (type->kind == KIND_TENSOR)
    stated.hidden = 0;
  b->out = b->constants;
  return begin_op(b, &stated);
}

static Value *end_constant(Builder *b, Value *value) {
  emit(b, " : $t", value);
  end_op(b, value);
  b->out = b->body;
  value->depth = 0;
  value->is_constant = true;
  return value;
}

Value *new_constant(Builder *b, const Type *type) {
  Value *value = begin_constant(b, type);
  emit(b, "arith.constant ");
  if (type->kind == KIND_SCALAR)
    emit_literal(b, type->element);
  else
    emit_dense(b, &value->type);
  return end_constant(b, value);
}

Value *known_constant(Builder *b, Element element, int number) {
  // The driver would only merge a second one, in a step of its own.
  for (int i = 0; i < b->value_count; i++) {
    Value *known = value_at(b, i);
    if (known->is_constant && known->known && known->low == number &&
        known->type.element == element)
      return known;
  }
  Type type = scalar_type(element);
  Value *value = begin_constant(b, &type);
  emit(b, "arith.constant ");
  emit_integer(b, number, element_width(element));
  return with_range(end_constant(b, value), number, number);
}

Value *new_listed_constant(Builder *b, const Type *type, const int *numbers) {
  Value *value = begin_constant(b, type);
  emit(b, "arith.constant dense<");
  if (type_count(type) > 0)
    emit_nested(b, type, type->hidden ? type->rank : 0, &numbers);
  emit(b, ">");
  return end_constant(b, value);
}

Value *new_poison(Builder *b, const Type *type) {
  Value *value = begin_constant(b, type);
  emit(b, "ub.poison");
  value->is_poison = true;
  return end_constant(b, value);
}
