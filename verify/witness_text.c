// A witness for people to read: a line for each input, then what goes wrong.
#include "verify/outcome.h"

enum { LISTED_ELEMENTS = 32 };

static const char *text_of(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "?";
}

static void append_integers(GString *text, const json_t *integers) {
  g_string_append_c(text, '[');
  for (size_t index = 0; index < json_array_size(integers); index++)
    g_string_append_printf(text, "%s%lld", index ? ", " : "",
                           json_integer_value(json_array_get(integers, index)));
  g_string_append_c(text, ']');
}

// Appends the elements from `*next` on that make up one slice along `axis`, nested in brackets.
static void append_elements(GString *text, const json_t *shape, size_t axis, const json_t *values,
                            size_t *next, size_t limit) {
  if (axis == json_array_size(shape)) {
    const char *element = json_string_value(json_array_get(values, (*next)++));
    g_string_append(text, element ? element : "?");
    return;
  }
  g_string_append_c(text, '[');
  for (json_int_t index = 0; index < json_integer_value(json_array_get(shape, axis)); index++) {
    g_string_append(text, index ? ", " : "");
    if (*next >= limit) {
      g_string_append(text, "...");
      break;
    }
    append_elements(text, shape, axis + 1, values, next, limit);
  }
  g_string_append_c(text, ']');
}

static void append_value(GString *text, const json_t *value, size_t limit) {
  const json_t *shape = json_object_get(value, "shape"), *values = json_object_get(value, "values");
  g_string_append_printf(text, "%s: %s", text_of(value, "name"), text_of(value, "type"));
  if (json_array_size(values)) {
    g_string_append(text, " = ");
    append_elements(text, shape, 0, values, &(size_t){0}, limit);
  } else if (shape) {
    g_string_append(text, " of shape ");
    append_integers(text, shape);
  }
  if (json_object_get(value, "strides")) {
    g_string_append(text, ", strides ");
    append_integers(text, json_object_get(value, "strides"));
    g_string_append_printf(text, ", offset %lld, base %lld",
                           json_integer_value(json_object_get(value, "offset")),
                           json_integer_value(json_object_get(value, "base")));
  }
}

void values_append_text(GString *text, const json_t *values, const char *indent, size_t limit) {
  for (size_t index = 0; index < json_array_size(values); index++) {
    g_string_append(text, indent);
    append_value(text, json_array_get(values, index), limit);
    g_string_append_c(text, '\n');
  }
}

void witness_append_text(GString *text, const json_t *witness, const char *indent) {
  values_append_text(text, json_object_get(witness, "arguments"), indent, LISTED_ELEMENTS);
  json_int_t vscale = json_integer_value(json_object_get(witness, "vscale"));
  if (vscale > 1)
    g_string_append_printf(text, "%svscale = %lld\n", indent, vscale);
  const json_t *difference = json_object_get(witness, "difference");
  if (difference) {
    g_string_append_printf(text, "%s%s", indent, text_of(difference, "place"));
    if (json_array_size(json_object_get(difference, "position"))) {
      g_string_append(text, " at ");
      append_integers(text, json_object_get(difference, "position"));
    }
    g_string_append_printf(text, ": %s before, %s after\n", text_of(difference, "before"),
                           text_of(difference, "after"));
  }
  const json_t *undefined = json_object_get(witness, "undefined");
  if (undefined)
    g_string_append_printf(text, "%s%s is undefined after: %s\n", indent, text_of(undefined, "op"),
                           text_of(undefined, "reason"));
}
