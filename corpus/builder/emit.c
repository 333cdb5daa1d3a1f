// The text of ops, from format strings whose directives know values and types.
#include "corpus/builder/builder.h"

#include <assert.h>
#include <stdarg.h>
#include <string.h>

static void append_value(GString *text, char directive, Value *value) {
  if (directive == 'v' || directive == 'u') {
    value->uses++;
    value->written = false;
  }
  if (directive != 't') {
    g_string_append(text, "%v");
    append_decimal(text, value->number);
  }
  if (directive == 'u' || directive == 'a')
    g_string_append(text, " : ");
  if (directive != 'v' && directive != 'n')
    type_append(text, &value->type);
}

static void append_values(GString *text, char directive, const Values *values) {
  for (int i = 0; i < values->count; i++) {
    if (i)
      g_string_append(text, ", ");
    append_value(text, directive, values->at[i]);
  }
}

static void append_mixed(GString *text, const Mixed *mixed) {
  if (mixed->value)
    append_value(text, 'v', mixed->value);
  else
    append_decimal(text, mixed->number);
}

static void append_list(GString *text, int count, const int *numbers, const Mixed *mixed) {
  g_string_append_c(text, '[');
  for (int i = 0; i < count; i++) {
    if (i)
      g_string_append(text, ", ");
    append_mixed(text, mixed ? &mixed[i] : &(Mixed){.number = numbers[i]});
  }
  g_string_append_c(text, ']');
}

static void append_bits(GString *text, unsigned bits) {
  int positions[MAXIMUM_RANK], count = 0;
  for (int i = 0; i < MAXIMUM_RANK; i++)
    if (has_bit(bits, i))
      positions[count++] = i;
  append_list(text, count, positions, NULL);
}

static void append_directive(GString *text, char directive, const Value *result, va_list *list) {
  switch (directive) {
  case 'd':
    append_decimal(text, va_arg(*list, int));
    break;
  case 's':
    g_string_append(text, va_arg(*list, const char *));
    break;
  case 'T':
    type_append(text, va_arg(*list, const Type *));
    break;
  case 'R':
    type_append(text, &result->type);
    break;
  case 'm':
    append_mixed(text, va_arg(*list, const Mixed *));
    break;
  case 'B':
    append_bits(text, va_arg(*list, unsigned));
    break;
  case 'L':
  case 'M': {
    int count = va_arg(*list, int);
    const void *entries = va_arg(*list, const void *);
    append_list(text, count, entries, directive == 'M' ? entries : NULL);
    break;
  }
  case 'U': {
    const Values *values = va_arg(*list, const Values *);
    append_values(text, 'v', values);
    g_string_append(text, values->count ? " : " : "");
    append_values(text, 't', values);
    break;
  }
  case 'Y':
    append_values(text, 't', va_arg(*list, const Values *));
    break;
  case 'V':
  case 'N':
  case 'A':
    append_values(text, g_ascii_tolower(directive), va_arg(*list, const Values *));
    break;
  default:
    assert(strchr("vtuna", directive));
    append_value(text, directive, va_arg(*list, Value *));
  }
}

static void append_format(GString *text, const char *format, const Value *result, va_list *list) {
  for (;;) {
    const char *directive = strchrnul(format, '$');
    g_string_append_len(text, format, directive - format);
    if (!*directive)
      return;
    append_directive(text, directive[1], result, list);
    format = directive + 2;
  }
}

void emit(Builder *b, const char *format, ...) {
  va_list list;
  va_start(list, format);
  append_format(b->out, format, NULL, &list);
  va_end(list);
}

Value *emit_op(Builder *b, const Type *result, const char *format, ...) {
  Value *value = begin_op(b, result);
  va_list list;
  va_start(list, format);
  append_format(b->out, format, value, &list);
  va_end(list);
  return end_op(b, value);
}

Value *begin_op(Builder *b, const Type *result) {
  Value *value = new_value(b, result);
  emit(b, "$n = ", value);
  return value;
}

Value *end_op(Builder *b, Value *result) {
  g_string_append_c(b->out, '\n');
  // Few ops take an unranked type, so it is only for the writer that made it.
  result->visible = !result->type.unranked;
  return result;
}

Values begin_op_like(Builder *b, const Values *like) {
  Values results = {0};
  for (int i = 0; i < like->count; i++)
    values_add(&results, new_value(b, &like->at[i]->type));
  emit(b, results.count ? "$N = " : "$N", &results);
  return results;
}

Value *end_op_with(Builder *b, const Values *results) {
  g_string_append_c(b->out, '\n');
  for (int i = 0; i < results->count; i++)
    results->at[i]->visible = true;
  return results->count ? results->at[0] : NULL;
}

Value *begin_update(Builder *b, Value *destination) {
  return destination->type.kind == KIND_MEMREF ? destination : begin_op(b, &destination->type);
}

Value *end_update(Builder *b, Value *result) {
  result->written = result->type.kind == KIND_MEMREF;
  return end_op(b, result);
}
