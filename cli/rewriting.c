#include "cli/rewriting.h"

#include <string.h>

#include "core/error.h"
#include "core/ir.h"

void rewriting_clear(Rewriting *rewriting) {
  char *texts[] = {rewriting->patterns, rewriting->transform,  rewriting->entry_point,
                   rewriting->pipeline, rewriting->tool,       rewriting->control,
                   rewriting->tracking, rewriting->order_seed, rewriting->veto_seed};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  g_strfreev(rewriting->plugins);
}

GOptionEntry *rewriting_entries(Rewriting *rewriting, int count, char **arguments) {
  for (int i = 1; i < count; i++)
    if (strcmp(arguments[i], "--transform") == 0 &&
        (i + 1 == count || (arguments[i + 1][0] == '-' && arguments[i + 1][1])))
      arguments[i] = "--transform=";
  const GOptionEntry entries[] = {
      {"patterns", 0, 0, G_OPTION_ARG_FILENAME, &rewriting->patterns,
       "Apply these sets, patterns or PDLL files; `list` shows the sets", "A,B"},
      {"transform", 0, 0, G_OPTION_ARG_FILENAME, &rewriting->transform,
       "Run a transform script; with no SCRIPT, the one in the input", "[SCRIPT]"},
      {"entry-point", 0, 0, G_OPTION_ARG_STRING, &rewriting->entry_point,
       "The script's named sequence (default: __transform_main)", "NAME"},
      {"pass-pipeline", 0, 0, G_OPTION_ARG_FILENAME, &rewriting->pipeline,
       "Run passes, written as for mlir-opt or as `cse,canonicalize`", "PIPELINE"},
      {"tool", 0, 0, G_OPTION_ARG_FILENAME, &rewriting->tool,
       "Pipe the IR through an opt-like program, with no shell", "COMMAND"},
      {"load", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rewriting->plugins,
       "Load a plugin; may be repeated", "FILE"},
      {"control", 0, 0, G_OPTION_ARG_STRING, &rewriting->control,
       "Let a control function, such as single-use, veto matches", "NAME"},
      {"tracking", 0, 0, G_OPTION_ARG_STRING, &rewriting->tracking,
       "Where handles go: upstream (default) or conservative", "POLICY"},
      {"once", 0, 0, G_OPTION_ARG_NONE, &rewriting->once,
       "Apply one pattern to one op of each function, with no folding"},
      {"require-isolated", 0, 0, G_OPTION_ARG_NONE, &rewriting->require_isolated,
       "Refuse a target that is not isolated from above"},
      {"order-seed", 0, 0, G_OPTION_ARG_STRING, &rewriting->order_seed,
       "Shuffle the order of patterns and ops (default: 0, MLIR's order)", "N"},
      {"veto-seed", 0, 0, G_OPTION_ARG_STRING, &rewriting->veto_seed,
       "Veto matches at random (default: 0, none)", "N"},
      {"allow-unregistered-dialect", 0, 0, G_OPTION_ARG_NONE, &rewriting->allows_unregistered,
       "Accept ops of unknown dialects"},
      {0},
  };
  return g_memdup2(entries, sizeof entries);
}

bool rewriting_is_asked(const Rewriting *rewriting) {
  return rewriting->patterns || rewriting->transform || rewriting->pipeline || rewriting->tool;
}

char *rewriting_take_payload(Rewriting *rewriting) {
  if (!rewriting->transform || !*rewriting->transform)
    return NULL;
  char *payload = rewriting->transform;
  rewriting->transform = g_strdup("");
  return payload;
}

G_GNUC_PRINTF(2, 3) static bool refuse(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(ASSAY_ERROR, ASSAY_ERROR_USAGE, format, arguments));
  va_end(arguments);
  return false;
}

bool option_to_seed(const char *option, const char *text, uint64_t *seed, GError **error) {
  return !text || g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, seed, NULL) ||
         refuse(error, "%s takes a whole number from 0, not '%s'", option, text);
}

bool option_to_milliseconds(const char *option, const char *text, unsigned *milliseconds,
                            GError **error) {
  static const struct {
    const char *name;
    double milliseconds;
  } units[] = {{"", 1e3}, {"ms", 1}, {"s", 1e3}, {"m", 60e3}, {"h", 3600e3}};
  if (!text)
    return true;
  char *unit;
  double amount = g_ascii_strtod(text, &unit);
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
    double total = amount * units[i].milliseconds;
    if (strcmp(unit, units[i].name) == 0 && total >= 1 && total <= 500 * 3600e3) {
      *milliseconds = (unsigned)total;
      return true;
    }
  }
  return refuse(error, "%s takes a time from 1ms to 500h, such as 10s, not '%s'", option, text);
}

// A recipe holds its script as text, so that it can be stored.
static bool read_script(const char *path, Recipe *recipe, GError **error) {
  g_autoptr(GBytes) source = source_read(path, error);
  if (!source)
    return false;
  size_t length;
  const char *bytes = g_bytes_get_data(source, &length);
  if (length == 0)
    return refuse(error, "the script '%s' is empty", source_name(path));
  recipe->script_name = g_strdup(source_name(path));
  if (!source_is_bytecode(bytes, length))
    return (recipe->script = g_strndup(bytes, length));
  g_autoptr(Session) session = session_new();
  MlirOperation script = session_parse(session, bytes, length, recipe->script_name, error);
  if (script.ptr) {
    recipe->script = ir_module_text(script);
    mlirOperationDestroy(script);
  }
  return script.ptr;
}

// An option that would have no effect is more likely a mistake than a wish.
static bool check_combination(const Rewriting *rewriting, GError **error) {
  bool is_opaque = rewriting->pipeline || rewriting->tool;
  if (!!rewriting->patterns + !!rewriting->transform + !!rewriting->pipeline + !!rewriting->tool >
      1)
    return refuse(error, "give only one of --patterns, --transform, --pass-pipeline and --tool");
  if (rewriting->entry_point && !rewriting->transform)
    return refuse(error, "--entry-point needs --transform");
  if (rewriting->once && !rewriting->patterns)
    return refuse(error, "--once needs --patterns");
  if (is_opaque && rewriting->control)
    return refuse(error, "--control needs --patterns or --transform");
  return true;
}

bool rewriting_to_recipe(const Rewriting *rewriting, Recipe *recipe, GError **error) {
  const char *script = rewriting->transform;
  *recipe = recipe_copy(&(Recipe){.patterns = rewriting->patterns,
                                  .script = script && !*script ? "" : NULL,
                                  .entry_point = rewriting->entry_point,
                                  .pipeline = rewriting->pipeline,
                                  .tool = rewriting->tool,
                                  .control = rewriting->control,
                                  .once = rewriting->once,
                                  .require_isolated = rewriting->require_isolated});
  return check_combination(rewriting, error) &&
         option_to_seed("--order-seed", rewriting->order_seed, &recipe->order_seed, error) &&
         option_to_seed("--veto-seed", rewriting->veto_seed, &recipe->veto_seed, error) &&
         (!rewriting->tracking ||
          tracking_policy_from_name(rewriting->tracking, &recipe->tracking, error)) &&
         (!script || !*script || read_script(script, recipe, error));
}

bool rewriting_prepare(const Rewriting *rewriting, Session *session, Catalogue *catalogue,
                       GError **error) {
  mlirContextSetAllowUnregisteredDialects(session_context(session), rewriting->allows_unregistered);
  for (char **plugin = rewriting->plugins; plugin && *plugin; plugin++)
    if (!catalogue_load(catalogue, *plugin, error))
      return false;
  return true;
}
