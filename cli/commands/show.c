// `show`: one finding in full.
#include <stdio.h>

#include "cli/stored.h"
#include "results/describe.h"

static Status run(int count, char **arguments) {
  gboolean json = false, colour = stored_wants_colour();
  int variant = 1;
  const GOptionEntry options[] = {
      {"variant", 0, 0, G_OPTION_ARG_INT, &variant, "Show another of its reduced forms", "N"},
      {"color", 0, 0, G_OPTION_ARG_NONE, &colour, "Use colour even if not on a terminal"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object"},
      {0}};
  g_autoptr(GError) error = NULL;
  g_autoptr(Database) database =
      stored_open(&show_command, "ID", options, 1, 1, DATABASE_READ, &count, &arguments, &error);
  json_auto_t *finding = database ? stored_finding(database, arguments[1], variant, &error) : NULL;
  if (!finding)
    return command_fail(error);
  if (json) {
    command_print_json(json_incref(finding));
  } else {
    g_autoptr(GString) text = g_string_new(NULL);
    describe_finding(text, finding, colour);
    fputs(text->str, stdout);
  }
  return STATUS_FINE;
}

const Command show_command = {"show", "Print one finding: the faulty step and its witness", run};
