#include "semantics/text.h"

#include <math.h>

void text_append_integer(GString *text, Bits bits, unsigned width, bool is_signed) {
  if (is_signed && bits_signed(bits, width) < 0) {
    g_string_append_c(text, '-');
    bits = -(Bits)bits_signed(bits, width);
  }
  gssize first = (gssize)text->len;
  do
    g_string_insert_c(text, first, (char)('0' + bits % 10));
  while (bits /= 10);
}

void text_append_scalar(GString *text, Element type, Bits bits) {
  if (!format_is_float(type.format)) {
    text_append_integer(text, bits, type.width, type.width > 1);
    return;
  }
  double value = format_decode(type.format, bits);
  char digits[40] = "nan";
  for (int precision = 6; !isnan(value) && precision <= 17; precision++) {
    g_snprintf(digits, sizeof digits, "%.*g", precision, value);
    if (format_encode(type.format, g_ascii_strtod(digits, NULL), ROUND_EVEN) == bits)
      break;
  }
  g_string_append(text, digits);
}

static const char *read_integer(const char *text, unsigned width, Bits *bits) {
  bool is_negative = *text == '-';
  text += is_negative;
  unsigned base = g_str_has_prefix(text, "0x") ? 16 : 10;
  const char *first = text += base == 16 ? 2 : 0;
  Bits magnitude = 0;
  for (int digit; (digit = g_ascii_xdigit_value(*text)) >= 0 && (unsigned)digit < base; text++)
    if (__builtin_mul_overflow(magnitude, base, &magnitude) ||
        __builtin_add_overflow(magnitude, digit, &magnitude))
      return NULL;
  *bits = (is_negative ? -magnitude : magnitude) & bits_ones(width);
  return text > first && magnitude <= (is_negative ? (Bits)1 << (width - 1) : bits_ones(width))
             ? text
             : NULL;
}

const char *text_read_scalar(const char *text, Element type, Bits *bits) {
  if (type.width == 1 && (g_str_has_prefix(text, "true") || g_str_has_prefix(text, "false"))) {
    *bits = *text == 't';
    return text + (*bits ? 4 : 5);
  }
  if (!format_is_float(type.format))
    return read_integer(text, type.width, bits);
  char *end;
  *bits = format_encode(type.format, g_ascii_strtod(text, &end), ROUND_EVEN);
  return end > text ? end : NULL;
}
