// Reads and writes the files of corpus/faults/. Lines of `// -----` divide a file into cases. Each
// case begins with `// Field: text` comments, and a line that begins with `//   ` continues one.
#include "results/known.h"

#include <string.h>

#include "core/error.h"
#include "results/finding.h"
#include "results/json.h"

static const struct {
  const char *name, *text;
} files[] = {
#include "results/known.inc"
};

static const struct Field {
  const char *title, *key;
  bool is_of_case; // else it is of the whole fault, and stands in the first case
  bool is_required;
} fields[] = {
    {"MLIR", "mlir_version", false, true},
    {"Cause", "cause", false, true},
    {"Argument", "argument"},
    {"Upstream", "upstream"},
    {"Pattern", "pattern", true, true},
    {"Kind", "kind", true, true},
    {"Root", "root_op", true},
    {"Ops", "form", true, true},
    {"Readings", "depends_on", true},
    {"Needs", "needs", true},
    {"Options", "options", true, true},
};

#define FOR_EACH_FIELD(field)                                                                      \
  for (const struct Field *(field) = fields; (field) < fields + G_N_ELEMENTS(fields); (field)++)

static bool refuse(const json_t *fault, const char *problem, const char *what, GError **error) {
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "corpus/faults/%s.mlir %s '%s'",
              field_text(fault, "name"), problem, what);
  return false;
}

static bool read_field(json_t *fault, json_t *one, const char *line, GError **error) {
  FOR_EACH_FIELD(field) {
    size_t length = strlen(field->title);
    json_t *owner = field->is_of_case ? one : fault;
    if (strncmp(line, field->title, length) == 0 && g_str_has_prefix(line + length, ": ") &&
        !json_object_get(owner, field->key))
      return json_object_set_new(owner, field->key, text_to_json(line + length + 2)) == 0;
  }
  return refuse(fault, "has the unknown or repeated field", line, error);
}

static void complete_case(json_t *one, const char *program) {
  const char *readings = field_text(one, "depends_on");
  g_auto(GStrv) names = g_strsplit(readings ? readings : "", ", ", -1);
  json_t *depends_on = json_array();
  for (char **name = names; *name; name++)
    json_array_append_new(depends_on, json_string(*name));
  const char *root = field_text(one, "root_op");
  FindingId id =
      finding_id(field_text(one, "pattern"), fault_from_name(field_text(one, "kind")), root);
  json_object_update_new(one,
                         json_pack("{s:s, s:s, s:o, s:s}", "id", id.text, "root_op",
                                   root ? root : "", "depends_on", depends_on, "program", program));
}

static bool read_case(json_t *fault, const char *text, GError **error) {
  json_auto_t *one = json_object();
  while (g_str_has_prefix(text, "// ")) {
    g_autoptr(GString) line = g_string_new(NULL);
    do {
      text += strlen(line->len ? "//  " : "// ");
      size_t length = strcspn(text, "\n");
      g_string_append_len(line, text, (gssize)length);
      text += length + (text[length] != '\0');
    } while (line->len && g_str_has_prefix(text, "//   "));
    if (!read_field(fault, one, line->str, error))
      return false;
  }
  FOR_EACH_FIELD(field)
    if (field->is_required && !json_object_get(field->is_of_case ? one : fault, field->key))
      return refuse(fault, "lacks the field", field->title, error);
  if (!fault_from_name(field_text(one, "kind")))
    return refuse(fault, "has the unknown kind", field_text(one, "kind"), error);
  const char *needs = field_text(one, "needs");
  g_autoptr(GRegex) regex = needs ? g_regex_new(needs, 0, 0, NULL) : NULL;
  if (needs && !regex)
    return refuse(fault, "has the faulty regular expression", needs, error);
  complete_case(one, text);
  return json_array_append(json_object_get(fault, "cases"), one) == 0;
}

json_t *known_faults(GError **error) {
  json_auto_t *faults = json_array();
  for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
    json_t *fault = json_pack("{s:s, s:[]}", "name", files[index].name, "cases");
    json_array_append_new(faults, fault);
    g_auto(GStrv) cases = g_strsplit(files[index].text, "\n// -----\n", -1);
    for (char **text = cases; *text; text++)
      if (!read_case(fault, *text + strspn(*text, "\n"), error))
        return NULL;
  }
  return json_incref(faults);
}

GString *known_write_case(const json_t *variant, const char *options, const char *program) {
  g_autofree char *readings = names_join(field_value(variant, "depends_on"));
  json_auto_t *values = json_pack("{s:s, s:s}", "depends_on", readings, "options", options);
  GString *text = g_string_new(NULL);
  FOR_EACH_FIELD(field) {
    const char *value =
        field_text(json_object_get(values, field->key) ? values : variant, field->key);
    g_autofree char *line = g_strdup(value);
    if (line && *line)
      g_string_append_printf(text, "// %s: %s\n", field->title, g_strdelimit(line, "\r\n", ' '));
  }
  return g_string_append(text, program);
}
