// `replay`: reruns stored findings on this build.
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "cli/rewriting.h"
#include "cli/stored.h"
#include "results/describe.h"
#include "results/json.h"
#include "results/query.h"
#include "results/replay.h"

// Every named finding is looked up first, so that a mistyped one changes nothing.
static json_t *choose_findings(Database *database, int count, char **arguments, GError **error) {
  if (count == 1)
    return query_findings(database, &(FindingFilter){0}, error);
  json_auto_t *findings = json_array();
  for (int index = 1; index < count; index++)
    if (json_array_append_new(findings, query_finding(database, arguments[index], error)) != 0)
      return NULL;
  return json_incref(findings);
}

static void print_line(const json_t *line) {
  g_autofree char *title = describe_title(line);
  const char *result = field_text(line, "result"), *message = field_text(line, "message");
  printf("%s  %-15s  %s", field_text(line, "id"), result, title);
  if (message && *message && strcmp(result, replay_result_name(REPLAY_STILL_FAILS)) != 0)
    printf(": %s", message);
  if (strcmp(field_text(line, "status"), field_text(line, "was")) != 0)
    printf("  (%s -> %s)", field_text(line, "was"), field_text(line, "status"));
  putchar('\n');
}

static bool replay_all(Database *database, const json_t *findings, const ReplayOptions *options,
                       bool json, GError **error) {
  for (size_t index = 0; index < json_array_size(findings); index++) {
    json_auto_t *finding =
        query_finding(database, field_text(json_array_get(findings, index), "id"), error);
    json_auto_t *line = finding ? replay_finding(database, finding, options, error) : NULL;
    if (!line)
      return false;
    if (json)
      command_print_json(json_incref(line));
    else
      print_line(line);
    fflush(stdout);
  }
  return true;
}

static Status run(int count, char **arguments) {
  g_auto(Rewriting) rewriting = {0};
  gboolean runs_tools = false, dry = false, json = false;
  const GOptionEntry options[] = {
      STORED_INPUT_OPTIONS(&rewriting),
      {"run-tools", 0, 0, G_OPTION_ARG_NONE, &runs_tools,
       "Run the commands that findings of --tool have stored"},
      {"dry-run", 0, 0, G_OPTION_ARG_NONE, &dry, "Change nothing in the database"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object a line"},
      {0}};
  g_autoptr(GError) error = NULL;
  g_autoptr(Database) database = stored_open(&replay_command, "[ID...]", options, 0, INT_MAX,
                                             DATABASE_READ, &count, &arguments, &error);
  json_auto_t *findings = database ? choose_findings(database, count, arguments, &error) : NULL;
  if (!findings)
    return command_fail(error);
  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  if (!rewriting_prepare(&rewriting, session, catalogue, &error) ||
      !replay_all(database, findings, &(ReplayOptions){session, catalogue, runs_tools, !dry}, json,
                  &error))
    return command_fail(error);
  return STATUS_FINE;
}

const Command replay_command = {"replay", "Rerun findings on this build, to see what is fixed",
                                run};
