// `findings`: lists what a database holds.
#include <stdio.h>
#include <string.h>

#include "cli/stored.h"
#include "results/json.h"
#include "results/known.h"
#include "results/query.h"

static const char *text_or(const json_t *row, const char *key, const char *otherwise) {
  return field_text(row, key) ? field_text(row, key) : otherwise;
}

typedef struct {
  size_t all, fresh, gone, known;
} Tally;

// Only where some variants are known, since the column says it otherwise.
static void print_unknown_variants(const json_t *names) {
  g_autoptr(GString) numbers = g_string_new(NULL);
  size_t count = 0;
  for (size_t index = 0; index < json_array_size(names); index++)
    if (json_is_null(json_array_get(names, index)))
      g_string_append_printf(numbers, count++ ? ", %zu" : "%zu", index + 1);
  if (count && count < json_array_size(names))
    printf("  (not known: variant%s %s)", count == 1 ? "" : "s", numbers->str);
}

static void print_finding(json_t *row, void *data) {
  Tally *tally = data;
  if (tally->all++ == 0)
    printf("%-12s  %-15s  %-9s  %-6s  %-7s  %-13s  %8s  PATTERN\n", "ID", "KIND", "STATUS",
           "CHANGE", "KNOWN", "RUNNER", "HITS");
  tally->fresh += strcmp(text_or(row, "change", ""), "new") == 0;
  tally->gone += strcmp(text_or(row, "change", ""), "gone") == 0;
  tally->known += known_is_same(row);
  const char *root = field_text(row, "root_op");
  printf("%-12s  %-15s  %-9s  %-6s  %-7s  %-13s  %8lld  %s", field_text(row, "id"),
         field_text(row, "kind"), field_text(row, "status"), text_or(row, "change", ""),
         known_is_same(row) ? "yes" : text_or(row, "known", ""), text_or(row, "runner", ""),
         field_integer(row, "hits"), field_text(row, "pattern"));
  if (!g_str_has_suffix(field_text(row, "pattern"), root))
    printf(" on %s", root);
  g_autofree char *readings = names_join(field_value(row, "depends_on"));
  if (*readings)
    printf("  (depends on %s)", readings);
  print_unknown_variants(field_value(row, "known_variants"));
  putchar('\n');
}

// Unlike command_print_json, this writes a line at once, which is twice as fast for long lists.
static void print_json_line(json_t *row, void *data) {
  (void)data;
  g_autofree char *line = json_dumps(row, 0);
  puts(line);
}

static bool list_findings(Database *database, const FindingFilter *filter, bool json,
                          GError **error) {
  Tally tally = {0};
  if (!query_visit_findings(database, filter, json ? print_json_line : print_finding, &tally,
                            error))
    return false;
  if (!json)
    printf("%zu finding%s: %zu new, %zu gone, %zu known\n", tally.all, tally.all == 1 ? "" : "s",
           tally.fresh, tally.gone, tally.known);
  return true;
}

static void print_campaigns(const json_t *rows) {
  printf("%-16s  %-7s  %-20s  %-8s  %9s  %12s  %8s  %5s  BATCH\n", "ID", "COMMAND", "STARTED",
         "MLIR", "SECONDS", "CHECKED", "FINDINGS", "NEW");
  for (size_t index = 0; index < json_array_size(rows); index++) {
    const json_t *row = json_array_get(rows, index);
    printf("%-16s  %-7s  %.19sZ  %-8s  %9.0f  %12lld  %8lld  %5lld  %s%s\n", field_text(row, "id"),
           field_text(row, "command"), field_text(row, "started"), field_text(row, "mlir_version"),
           json_number_value(field_value(row, "seconds")), field_integer(row, "cases_checked"),
           field_integer(row, "findings"), field_integer(row, "new_findings"),
           field_text(row, "batch"),
           json_is_true(field_value(row, "finished")) ? "" : "  (unfinished)");
  }
}

static bool list_campaigns(Database *database, bool json, GError **error) {
  json_auto_t *rows = query_campaigns(database, error);
  for (size_t index = 0; json && index < json_array_size(rows); index++)
    print_json_line(json_array_get(rows, index), NULL);
  if (rows && !json)
    print_campaigns(rows);
  return rows != NULL;
}

static Status run(int count, char **arguments) {
  g_auto(GStrv) kinds = NULL, statuses = NULL;
  g_autofree char *pattern = NULL, *root_op = NULL, *since = NULL, *order = NULL;
  gboolean only_new = false, only_gone = false, settled = false, campaigns = false, json = false;
  gboolean known = false, unknown = false;
  int limit = 0;
  const GOptionEntry options[] = {
      {"kind", 0, 0, G_OPTION_ARG_STRING_ARRAY, (void *)&kinds, "Only these kinds of fault", "A,B"},
      {"status", 0, 0, G_OPTION_ARG_STRING_ARRAY, (void *)&statuses, "Only these statuses", "A,B"},
      {"pattern", 0, 0, G_OPTION_ARG_STRING, (void *)&pattern,
       "Only patterns whose name contains this", "TEXT"},
      {"op", 0, 0, G_OPTION_ARG_STRING, (void *)&root_op, "Only root ops whose name contains this",
       "TEXT"},
      {"settled", 0, 0, G_OPTION_ARG_NONE, &settled, "Only faults that depend on no reading"},
      {"known", 0, 0, G_OPTION_ARG_NONE, &known, "Only known faults of MLIR"},
      {"unknown", 0, 0, G_OPTION_ARG_NONE, &unknown, "Only the others, however old"},
      {"new", 0, 0, G_OPTION_ARG_NONE, &only_new,
       "Only what the latest campaign found or reopened"},
      {"gone", 0, 0, G_OPTION_ARG_NONE, &only_gone, "Only what it looked for and no longer hit"},
      {"since", 0, 0, G_OPTION_ARG_STRING, (void *)&since,
       "Only what is new or gone in the campaigns after this one", "CAMPAIGN"},
      {"sort", 0, 0, G_OPTION_ARG_STRING, (void *)&order,
       "severity (the default), hits, first-seen, last-seen, pattern or size", "ORDER"},
      {"limit", 0, 0, G_OPTION_ARG_INT, &limit, "Only the first N", "N"},
      {"campaigns", 0, 0, G_OPTION_ARG_NONE, &campaigns, "List the campaigns instead"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object a line"},
      {0}};
  g_autoptr(GError) error = NULL;
  g_autoptr(Database) database =
      stored_open(&findings_command, "", options, 0, 0, DATABASE_READ, &count, &arguments, &error);
  if (!database)
    return command_fail(error);
  if (limit < 0)
    return command_fail_usage("--limit cannot be negative");
  if (since && !only_new && !only_gone)
    only_new = only_gone = true;
  FindingFilter filter = {kinds,     statuses, pattern, root_op, since, only_new,
                          only_gone, settled,  known,   unknown, order, limit};
  bool listed = campaigns ? list_campaigns(database, json, &error)
                          : list_findings(database, &filter, json, &error);
  return listed ? STATUS_FINE : command_fail(error);
}

const Command findings_command = {"findings", "List the faults that campaigns have found", run};
