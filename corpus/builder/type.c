// Queries on the generator's types, and their text.
#include "corpus/builder/type.h"

#include <string.h>

static const FloatFormat formats[] = {
    {"f32", 32, "0x7F800000", "0xFF800000", "0x7FC00000"},
    {"f16", 16, "0x7C00", "0xFC00", "0x7E00"},
    {"f64", 64, "0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000"},
    {"bf16", 16, "0x7F80", "0xFF80", "0x7FC0"},
    {"f8E8M0FNU", 8, "0xFE", "0x00", "0xFF"},
    {"f8E5M2", 8, "0x7C", "0xFC", "0x7E"},
    {"f8E4M3", 8, "0x78", "0xF8", "0x7C"},
    {"f8E3M4", 8, "0x70", "0xF0", "0x78"},
    {"f8E4M3FN", 8, "0x7E", "0xFE", "0x7F"},
    {"f8E5M2FNUZ", 8, "0x7F", "0xFF", "0x80"},
    {"f8E4M3FNUZ", 8, "0x7F", "0xFF", "0x80"},
    {"f8E4M3B11FNUZ", 8, "0x7F", "0xFF", "0x80"},
    {"f6E2M3FN", 6, "0x1F", "0x3F", "0x01"},
    {"f6E3M2FN", 6, "0x1F", "0x3F", "0x01"},
    {"f4E2M1FN", 4, "0x7", "0xF", "0x1"},
};

Class element_class(Element element) {
  if (element >= INDEX)
    return element == INDEX ? CLASS_INDEX : CLASS_FLOAT;
  return element == I1 ? CLASS_BOOL : CLASS_INTEGER;
}

const FloatFormat *element_format(Element element) { return &formats[element - F32]; }

int element_width(Element element) {
  if (element >= INDEX)
    return element == INDEX ? 64 : element_format(element)->width;
  return element;
}

bool type_in(const Type *type, TypeSet set) {
  return has_bit(set, type->kind) && has_bit(set / OF_INTEGER, element_class(type->element));
}

int type_count(const Type *type) {
  long long count = 1;
  for (int i = 0; i < type->rank; i++)
    count = MIN(count * type->sizes[i], INT_MAX);
  return (int)count;
}

bool type_same_sizes(const Type *a, const Type *b) {
  return a->rank == b->rank && memcmp(a->sizes, b->sizes, a->rank * sizeof(int)) == 0;
}

bool type_alike(const Type *a, const Type *b) {
  return a->element == b->element && a->kind == b->kind && a->unranked == b->unranked &&
         type_same_sizes(a, b) && (a->kind != KIND_VECTOR || a->hidden == b->hidden);
}

bool type_identical(const Type *a, const Type *b) {
  if (!type_alike(a, b) || a->hidden != b->hidden)
    return false;
  if (a->kind != KIND_MEMREF)
    return true;
  const Layout *first = &a->layout, *second = &b->layout;
  return a->space == b->space && first->strided == second->strided &&
         (!first->strided || (first->offset == second->offset &&
                              memcmp(first->strides, second->strides, a->rank * sizeof(int)) == 0));
}

Type type_select(const Type *type, unsigned dimensions) {
  Type result = type_begin(type->kind, type);
  for (int i = 0; i < type->rank; i++)
    if (has_bit(dimensions, i))
      type_add_from(&result, type, i);
  return result;
}

Type type_as(Kind kind, const Type *type) {
  Type result = type_select(type, ~0U);
  result.kind = kind;
  return result;
}

Type type_permute(const Type *type, const int *permutation) {
  Type result = type_begin(type->kind, type);
  for (int i = 0; i < type->rank; i++)
    type_add_from(&result, type, permutation[i]);
  return result;
}

int stated_product(int a, int b) {
  if (a == 0 || b == 0)
    return 0;
  int product;
  return a == DYNAMIC || b == DYNAMIC || __builtin_mul_overflow(a, b, &product) ? DYNAMIC : product;
}

int stated_sum(int a, int b) {
  int sum;
  return a == DYNAMIC || b == DYNAMIC || __builtin_add_overflow(a, b, &sum) ? DYNAMIC : sum;
}

Layout type_strides(const Type *type) {
  if (type->layout.strided)
    return type->layout;
  Layout layout = {.strided = true};
  for (int i = type->rank - 1, stride = 1; i >= 0; i--) {
    layout.strides[i] = stride;
    // MLIR gives up on the strides outside an empty dimension.
    stride = stated_product(stride, type->sizes[i] ? type_stated_size(type, i) : DYNAMIC);
  }
  return layout;
}

bool type_has_unit_stride(const Type *type) {
  return !type->layout.strided || type->rank == 0 || type->layout.strides[type->rank - 1] == 1;
}

// printf would take most of the generator's time.
void append_decimal(GString *text, long long number) {
  char digits[24];
  char *first = digits + sizeof digits;
  unsigned long long magnitude =
      number < 0 ? -(unsigned long long)number : (unsigned long long)number;
  do
    *--first = (char)('0' + magnitude % 10);
  while (magnitude /= 10);
  if (number < 0)
    *--first = '-';
  g_string_append_len(text, first, digits + sizeof digits - first);
}

static void append_stated(GString *text, int number) {
  if (number == DYNAMIC)
    g_string_append_c(text, '?');
  else
    append_decimal(text, number);
}

static void append_element(GString *text, Element element) {
  if (element >= INDEX) {
    g_string_append(text, element == INDEX ? "index" : element_format(element)->name);
    return;
  }
  g_string_append_c(text, 'i');
  append_decimal(text, element);
}

static void append_layout(GString *text, const Type *type) {
  g_string_append(text, ", strided<[");
  for (int i = 0; i < type->rank; i++) {
    g_string_append(text, i ? ", " : "");
    append_stated(text, type->layout.strides[i]);
  }
  g_string_append(text, "], offset: ");
  append_stated(text, type->layout.offset);
  g_string_append_c(text, '>');
}

static void append_sizes(GString *text, const Type *type) {
  for (int i = 0; i < type->rank; i++) {
    if (type->kind == KIND_VECTOR && has_bit(type->hidden, i)) {
      g_string_append_c(text, '[');
      append_decimal(text, type->sizes[i]);
      g_string_append_c(text, ']');
    } else {
      append_stated(text, type_stated_size(type, i));
    }
    g_string_append_c(text, 'x');
  }
}

void type_append(GString *text, const Type *type) {
  static const char *const openings[] = {"", "vector<", "tensor<", "memref<"};
  g_string_append(text, openings[type->kind]);
  if (type->unranked)
    g_string_append(text, "*x");
  else
    append_sizes(text, type);
  append_element(text, type->element);
  if (type->kind == KIND_MEMREF && type->layout.strided && !type->unranked)
    append_layout(text, type);
  if (type->kind == KIND_MEMREF && type->space) {
    g_string_append(text, ", ");
    append_decimal(text, type->space);
  }
  if (type->kind != KIND_SCALAR)
    g_string_append_c(text, '>');
}
