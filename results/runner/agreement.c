#include "results/runner/agreement.h"

#include <math.h>
#include <string.h>

#include "results/json.h"

typedef unsigned __int128 Bits;

typedef struct {
  unsigned width;     // of an integer; 0 for a float
  unsigned precision; // of a float, in bits
} Element;

static Element element_of(const char *type) {
  static const struct {
    const char *name;
    unsigned precision;
  } floats[] = {{"f64", 53}, {"f32", 24}, {"tf32", 11}, {"f16", 11}, {"bf16", 8}};
  const char *name = strchr(type, '<') ? strchr(type, '<') + 1 : type;
  name += strspn(name, "0123456789?*[]x");
  if (g_str_has_prefix(name, "index"))
    return (Element){64};
  if (*name == 'i' || name[1] == 'i')
    return (Element){g_ascii_strtoull(strchr(name, 'i') + 1, NULL, 10)};
  for (size_t index = 0; index < G_N_ELEMENTS(floats); index++)
    if (g_str_has_prefix(name, floats[index].name))
      return (Element){0, floats[index].precision};
  const char *mantissa = strchr(name, 'M'); // as in f8E4M3FN
  return (Element){0, mantissa ? 1 + g_ascii_digit_value(mantissa[1]) : 53};
}

static Bits read_bits(const char *text, unsigned width) {
  bool negative = *text == '-', hexadecimal = g_str_has_prefix(text, "0x");
  Bits bits = strcmp(text, "true") == 0;
  for (text += negative + 2 * hexadecimal; g_ascii_isxdigit(*text) && strcmp(text, "false") != 0;
       text++)
    bits = bits * (hexadecimal ? 16 : 10) + g_ascii_xdigit_value(*text);
  return (negative ? -bits : bits) << (128 - CLAMP(width, 1, 128));
}

// A witness may spell a float with only as many digits as tell it from its neighbours.
static bool floats_agree(double expected, double actual, unsigned precision, bool is_inexact) {
  if (isnan(expected) || isnan(actual))
    return isnan(expected) && isnan(actual);
  if (expected == actual)
    return is_inexact || signbit(expected) == signbit(actual);
  if (isinf(expected) || isinf(actual))
    return false;
  if (is_inexact)
    return fabs(expected - actual) <= ldexp(fmax(1, fabs(expected)), -(int)(precision * 2 / 3));
  return precision == 24
             ? (float)expected == (float)actual
             : actual != 0 && fabs(expected - actual) < ldexp(1, ilogb(actual) - (int)precision);
}

static bool elements_agree(Element element, const char *expected, const char *actual,
                           bool is_inexact) {
  if (strcmp(expected, "poison") == 0)
    return true;
  if (element.width)
    return read_bits(expected, element.width) == read_bits(actual, element.width);
  return floats_agree(g_ascii_strtod(expected, NULL), g_ascii_strtod(actual, NULL),
                      element.precision, is_inexact);
}

static char *check_value(const json_t *expected, const json_t *printed, bool is_inexact) {
  if (json_is_true(field_value(expected, "poison"))) // even in its shape
    return NULL;
  const char *name = field_text(expected, "name");
  const json_t *shape = field_value(expected, "shape"), *values = field_value(expected, "values");
  if (shape && !json_equal(shape, field_value(printed, "shape"))) {
    g_autofree char *wanted = json_dumps(shape, 0),
                    *found = json_dumps(field_value(printed, "shape"), 0);
    return g_strdup_printf("%s has the shape %s, not %s", name, found, wanted);
  }
  Element element = element_of(field_text(expected, "type"));
  for (size_t position = 0; position < json_array_size(values); position++) {
    const char *wanted = json_string_value(json_array_get(values, position));
    const char *found = json_string_value(json_array_get(field_value(printed, "values"), position));
    if (found && elements_agree(element, wanted, found, is_inexact))
      continue;
    g_autofree char *place =
        shape ? g_strdup_printf("element %zu of %s", position, name) : g_strdup(name);
    return g_strdup_printf("%s is %s, not %s", place, found ? found : "missing", wanted);
  }
  return NULL;
}

char *agreement_check(const json_t *expected, const json_t *printed, bool is_inexact) {
  if (json_array_size(expected) != json_array_size(printed))
    return g_strdup_printf("%zu values were printed, not %zu", json_array_size(printed),
                           json_array_size(expected));
  char *difference = NULL;
  for (size_t index = 0; !difference && index < json_array_size(expected); index++)
    difference =
        check_value(json_array_get(expected, index), json_array_get(printed, index), is_inexact);
  return difference;
}
