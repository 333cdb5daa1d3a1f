#include "cli/stored.h"

#include <gio/gio.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "core/error.h"
#include "results/json.h"
#include "results/query.h"

Database *stored_open(const Command *command, const char *usage, const GOptionEntry *options,
                      int fewest, int most, DatabaseMode mode, int *count, char ***arguments,
                      GError **error) {
  g_autofree char *path = NULL;
  const GOptionEntry shared[] = {{"db", 0, 0, G_OPTION_ARG_FILENAME, (void *)&path,
                                  "The results database (default: " DATABASE_DEFAULT_PATH ")",
                                  "FILE"},
                                 {0}};
  if (!command_parse(command, usage, (const GOptionEntry *[]){shared, options, NULL}, count,
                     arguments, error))
    return NULL;
  if (*count - 1 < fewest || *count - 1 > most) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "too %s arguments; usage: mlir-assay %s [OPTION...] %s",
                *count - 1 < fewest ? "few" : "many", command->name, usage);
    return NULL;
  }
  return database_open(path ? path : DATABASE_DEFAULT_PATH, mode, error);
}

json_t *stored_finding(Database *database, const char *id, int number, GError **error) {
  json_auto_t *finding = query_finding(database, id, error);
  if (!finding)
    return NULL;
  const json_t *variants = json_object_get(finding, "variants");
  if (number < 1 || (size_t)number > json_array_size(variants)) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "there is no variant %d of %s, which has %zu", number, id,
                json_array_size(variants));
    return NULL;
  }
  json_object_update(finding, json_array_get(variants, number - 1));
  return json_incref(finding);
}

json_t *stored_options(const Recipe *recipe, const Rewriting *rewriting, Catalogue *catalogue) {
  json_t *options = recipe_to_json(recipe);
  const char *script = recipe->script;
  if ((rewriting->plugins && (script || recipe->pipeline)) ||
      (script && (!*script || strstr(script, "pdl") || strstr(script, "apply_patterns.assay"))))
    return options;
  g_auto(GStrv) names = catalogue_own_patterns(catalogue);
  json_t *own = json_array();
  for (char **name = names; *name; name++)
    json_array_append_new(own, text_to_json(*name));
  json_object_set_new(options, "own_patterns", own);
  return options;
}

static bool same_file(const char *first, const char *second) {
  struct stat one, other;
  return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
         one.st_ino == other.st_ino;
}

bool stored_write(const Database *database, const char *path, const GString *text, GError **error) {
  if (!path || strcmp(path, "-") == 0) {
    fwrite(text->str, 1, text->len, stdout);
    return true;
  }
  if (database && same_file(path, database_path(database))) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "'%s' is the database itself; name another file for the output", path);
    return false;
  }
  // GIO writes through links and to devices, which g_file_set_contents would replace.
  g_autoptr(GFile) file = g_file_new_for_path(path);
  return g_file_replace_contents(file, text->str, text->len, NULL, false, G_FILE_CREATE_NONE, NULL,
                                 NULL, error);
}

bool stored_wants_colour(void) {
  const char *refusal = g_getenv("NO_COLOR");
  return !(refusal && *refusal) && g_log_writer_supports_color(fileno(stdout));
}
