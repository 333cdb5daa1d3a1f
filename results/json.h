// Short forms of the Jansson calls that this folder makes all the time.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// The string under a key, or null.
static inline const char *field_text(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static inline json_int_t field_integer(const json_t *object, const char *key) {
  return json_integer_value(json_object_get(object, key));
}

// The value under a key, with JSON's null as a null pointer.
static inline json_t *field_value(const json_t *object, const char *key) {
  json_t *value = json_object_get(object, key);
  return json_is_null(value) ? NULL : value;
}

// A JSON string of any bytes, or JSON's null for a null pointer.
static inline json_t *text_to_json(const char *text) {
  if (!text)
    return json_null();
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return json_string_nocheck(valid);
}

// The strings of an array with ", " between them, for the caller to free.
char *names_join(const json_t *names);

// Fails unless `name` is in the array, with a message that lists the choices for `what`.
bool names_require(const json_t *names, const char *name, const char *what, GError **error);
