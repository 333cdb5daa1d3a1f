// `list`: the sets of the catalogue, the patterns of some of them, or the ops that have semantics.
#include <stdio.h>

#include "cli/command.h"
#include "patterns/catalogue.h"
#include "semantics/op_table.h"

static const char *const kind_names[] = {
    [SET_PATTERNS] = "patterns", [SET_CSE] = "cse", [SET_LICM] = "licm", [SET_PASS] = "pass"};

static json_t *pattern_to_json(const PatternInfo *pattern) {
  json_t *ops = json_array();
  for (const char *const *op = pattern->root_ops; *op; op++)
    json_array_append_new(ops, json_string(*op));
  return json_pack("{s:s, s:s, s:o, s:i}", "pattern", pattern->name, "root", pattern->root,
                   "root_ops", ops, "benefit", pattern->benefit);
}

// `set` is null for patterns that were named singly.
static void print_json(const char *name, const SetInfo *set, const GPtrArray *patterns) {
  json_t *names = json_array(), *details = json_array();
  for (guint i = 0; i < patterns->len; i++) {
    const PatternInfo *pattern = patterns->pdata[i];
    json_array_append_new(names, json_string(pattern->name));
    json_array_append_new(details, pattern_to_json(pattern));
  }
  g_autofree char *text = g_utf8_make_valid(name, -1);
  json_t *line = json_pack("{s:s, s:o, s:o}", "set", text, "patterns", names, "details", details);
  if (set)
    json_object_update_new(
        line, json_pack("{s:s, s:s, s:b, s:b, s:b, s:s*, s:s*}", "kind", kind_names[set->kind],
                        "summary", set->summary, "default", set->is_default, "approximate",
                        set->is_approximate, "control", set->takes_control, "precondition",
                        set->precondition, "pipeline", set->pipeline));
  command_print_json(line);
}

static void print_text(const char *name, const SetInfo *set, const GPtrArray *patterns,
                       bool is_brief) {
  fputs(name, stdout);
  if (set) {
    printf(": %s (", set->summary);
    if (set->kind == SET_PATTERNS)
      printf("%u pattern%s", patterns->len, patterns->len == 1 ? "" : "s");
    else
      fputs(set->kind == SET_PASS ? "a pass" : "not patterns", stdout);
    if (set->precondition)
      printf(", assumes %s", set->precondition);
    printf("%s%s)", set->takes_control ? ", takes a control function" : "",
           set->is_approximate ? ", approximate" : "");
  }
  putchar('\n');
  for (guint i = 0; !is_brief && i < patterns->len; i++) {
    const PatternInfo *pattern = patterns->pdata[i];
    printf("  %-56s %s", pattern->name, pattern->root);
    if (!pattern->is_folder && pattern->benefit != 1)
      printf(", benefit %u", pattern->benefit);
    putchar('\n');
  }
}

typedef struct {
  gboolean json, brief, ops;
  char **plugins, **names;
} Options;

static bool list_name(Catalogue *catalogue, const char *name, const Options *options,
                      GError **error) {
  g_autoptr(Selection) selection = catalogue_select(catalogue, name, error);
  if (!selection)
    return false;
  const GPtrArray *sets = selection_sets(selection);
  const SetInfo *set = sets->len == 1 ? sets->pdata[0] : NULL;
  if (options->json)
    print_json(name, set, selection_patterns(selection));
  else
    print_text(name, set, selection_patterns(selection), options->brief);
  return true;
}

static bool list_all(Catalogue *catalogue, const Options *options, GError **error) {
  const GPtrArray *sets = catalogue_sets(catalogue);
  for (guint i = 0; i < sets->len; i++)
    if (!list_name(catalogue, ((const SetInfo *)sets->pdata[i])->name, options, error))
      return false;
  const GPtrArray *missing = catalogue_missing_sets(catalogue);
  for (guint i = 0; i < missing->len; i++)
    fprintf(stderr, "mlir-assay: note: MLIR " ASSAY_MLIR_VERSION " does not have '%s'\n",
            (const char *)missing->pdata[i]);
  return true;
}

static void print_op(const char *name, const Options *options) {
  if (options->json)
    command_print_json(json_pack("{s:s}", "op", name));
  else
    puts(name);
}

static void list_ops(const Catalogue *catalogue, const Options *options) {
  g_autoptr(OpTable) table = op_table_new();
  for (unsigned i = 0; i < op_table_count(table); i++)
    print_op(op_table_name(table, i), options);
  g_autoptr(GPtrArray) explained = catalogue_explained_ops(catalogue);
  for (guint i = 0; i < explained->len; i++)
    print_op(explained->pdata[i], options);
}

static bool list(char **names, const Options *options, GError **error) {
  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  for (char **path = options->plugins; path && *path; path++)
    if (!catalogue_load(catalogue, *path, error))
      return false;
  bool has_names = *names || options->names;
  if (options->ops)
    list_ops(catalogue, options);
  if (!has_names)
    return options->ops || list_all(catalogue, options, error);
  // `canonicalization` holds the patterns of the dialects that are loaded.
  mlirContextLoadAllAvailableDialects(session_context(session));
  for (char **name = options->names; name && *name; name++)
    if (!list_name(catalogue, *name, options, error))
      return false;
  for (; *names; names++)
    if (!list_name(catalogue, *names, options, error))
      return false;
  return true;
}

static Status run(int count, char **arguments) {
  Options options = {0};
  const GOptionEntry entries[] = {
      {"patterns", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.names,
       "The same as naming these sets or patterns", "A,B"},
      {"sets", 0, 0, G_OPTION_ARG_NONE, &options.brief, "List sets without their patterns", NULL},
      {"ops", 0, 0, G_OPTION_ARG_NONE, &options.ops, "List the ops that have semantics", NULL},
      {"load", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.plugins, "Load a plugin", "FILE"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &options.json, "Print one JSON object a line", NULL},
      {NULL}};
  g_autoptr(GError) error = NULL;
  bool is_fine = command_parse(&list_command, "[SET...]", (const GOptionEntry *[]){entries, NULL},
                               &count, &arguments, &error) &&
                 list(arguments + 1, &options, &error);
  g_strfreev(options.plugins);
  g_strfreev(options.names);
  return is_fine ? STATUS_FINE : command_fail(error);
}

const Command list_command = {"list", "List pattern sets and their patterns, or ops", run};
