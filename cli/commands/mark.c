// `mark`: records what a person has decided about a finding.
#include <stdio.h>

#include "cli/stored.h"
#include "results/json.h"
#include "results/life.h"
#include "results/query.h"

static Status run(int count, char **arguments) {
  g_autofree char *link = NULL, *original = NULL, *note = NULL;
  gboolean json = false;
  const GOptionEntry options[] = {
      {"link", 0, 0, G_OPTION_ARG_STRING, (void *)&link, "Where it was reported", "URL"},
      {"of", 0, 0, G_OPTION_ARG_STRING, (void *)&original, "The finding that it duplicates", "ID"},
      {"note", 0, 0, G_OPTION_ARG_STRING, (void *)&note, "Add a note; STATUS may then be left out",
       "TEXT"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the finding as one JSON object"},
      {0}};
  g_autoptr(GError) error = NULL;
  g_autoptr(Database) database =
      stored_open(&mark_command, "ID new|confirmed|reported|duplicate|ignored|fixed", options, 1, 2,
                  DATABASE_UPDATE, &count, &arguments, &error);
  json_auto_t *finding = database ? query_finding(database, arguments[1], &error) : NULL;
  if (!finding)
    return command_fail(error);
  Event event = {count > 2 ? arguments[2] : NULL, link, original, note};
  if (!event.status && !link && !note)
    return command_fail_usage("give a status, --note or --link");
  const char *id = field_text(finding, "id");
  json_auto_t *marked =
      life_add_event(database, id, &event, &error) ? query_finding(database, id, &error) : NULL;
  if (!marked)
    return command_fail(error);
  if (json)
    command_print_json(json_incref(marked));
  else
    printf("%s is %s\n", id, field_text(marked, "status"));
  return STATUS_FINE;
}

const Command mark_command = {"mark", "Set a finding's status, or add a note or a link", run};
