// `merge`: adds other databases, such as those of a cluster's shards, to one.
#include <limits.h>
#include <stdio.h>

#include "cli/stored.h"
#include "results/json.h"
#include "results/merge.h"

static json_t *count_rows(Database *database, GError **error) {
  json_auto_t *rows = database_query(database,
                                     "SELECT (SELECT count(*) FROM campaign) AS campaigns,"
                                     " (SELECT count(*) FROM finding) AS findings",
                                     NULL, error);
  return json_incref(json_array_get(rows, 0));
}

static Status run(int count, char **arguments) {
  gboolean json = false;
  const GOptionEntry options[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the totals as one JSON object"}, {0}};
  g_autoptr(GError) error = NULL;
  g_autoptr(Database) database = stored_open(&merge_command, "DB...", options, 1, INT_MAX,
                                             DATABASE_CREATE, &count, &arguments, &error);
  json_auto_t *before = database ? count_rows(database, &error) : NULL;
  if (!before)
    return command_fail(error);

  // One shard's missing or damaged file must not keep the others' results out.
  Status status = STATUS_FINE;
  int merged = 0;
  for (int index = 1; index < count; index++) {
    if (merge_database(database, arguments[index], &error))
      merged++;
    else
      status = command_fail(error);
    g_clear_error(&error);
  }

  json_auto_t *after = count_rows(database, &error);
  if (!after)
    return command_fail(error);
  json_int_t added = field_integer(after, "findings") - field_integer(before, "findings");
  json_object_set_new(after, "merged", json_integer(merged));
  json_object_set_new(after, "new_findings", json_integer(added));
  if (json)
    command_print_json(json_incref(after));
  else
    printf("merged %d of %d into %s; campaigns: %lld, findings: %lld (%lld added)\n", merged,
           count - 1, database_path(database), field_integer(after, "campaigns"),
           field_integer(after, "findings"), added);
  return status;
}

const Command merge_command = {"merge", "Add other results databases to this one", run};
