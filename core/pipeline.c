// MLIR's parser never nests a pass by itself, so the outermost list is cut up here.
#include "core/pipeline.h"

#include "core/bridge/rewriting.h"
#include "core/error.h"
#include "core/ir.h"

// The length of the text up to its first comma outside brackets and quotes.
static size_t measure_element(const char *text) {
  int depth = 0;
  char quote = '\0';
  size_t length = 0;
  for (char next; (next = text[length]) && (next != ',' || depth || quote); length++)
    if (quote || next == '"' || next == '\'')
      quote = !quote ? next : next == quote ? '\0' : quote;
    else
      depth += (next == '(' || next == '{') - (next == ')' || next == '}');
  return length;
}

static bool add_element(MlirPassManager manager, char *element, GString *complaint) {
  size_t length = strcspn(element, "({");
  g_autofree char *name = g_strstrip(g_strndup(element, length));
  char *inside = element + length + 1, *last = element + MAX(strlen(element), 1) - 1;
  bool has_options = element[length] == '{' && *last == '}';
  bool is_anchor = element[length] == '(' && *last == ')' &&
                   (strcmp(name, "builtin.module") == 0 || strcmp(name, "any") == 0);
  bool is_pass = (has_options || !element[length]) && bridge_pass_is_registered(name);
  if (is_anchor || (is_pass && has_options))
    *last = '\0';
  if (is_pass)
    return bridge_pass_manager_add(manager, name, has_options ? inside : "", ir_append, complaint);
  return mlirLogicalResultIsSuccess(
      mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager),
                                   ir_string(is_anchor ? inside : element), ir_append, complaint));
}

MlirPassManager pipeline_parse(Session *session, const char *text, GError **error) {
  session_register_passes();
  MlirPassManager manager = bridge_pass_manager_new(session_context(session));
  g_autoptr(GString) complaint = g_string_new(NULL);
  for (;; text++) {
    size_t length = measure_element(text);
    g_autofree char *element = g_strstrip(g_strndup(text, length));
    if (!*element || !add_element(manager, element, complaint))
      break;
    if (!*(text += length))
      return manager;
  }
  mlirPassManagerDestroy(manager);
  g_autofree char *cause = diagnostics_headline(g_strchug(complaint->str));
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "in the pass pipeline: %s",
              *cause ? cause : "a pass is missing, or has an option that it does not take");
  return (MlirPassManager){NULL};
}
