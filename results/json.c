#include "results/json.h"

#include "core/error.h"

char *names_join(const json_t *names) {
  GString *text = g_string_new(NULL);
  for (size_t index = 0; index < json_array_size(names); index++) {
    const char *name = json_string_value(json_array_get(names, index));
    g_string_append_printf(text, "%s%s", index ? ", " : "", name ? name : "?");
  }
  return g_string_free(text, false);
}

bool names_require(const json_t *names, const char *name, const char *what, GError **error) {
  for (size_t index = 0; index < json_array_size(names); index++)
    if (g_strcmp0(json_string_value(json_array_get(names, index)), name) == 0)
      return true;
  g_autofree char *choices = names_join(names);
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "unknown %s '%s'; the choices are %s", what,
              name, choices);
  return false;
}
