// `report`: the whole database as one web page.
#include "results/report.h"
#include "cli/stored.h"

static Status run(int count, char **arguments) {
  g_autofree char *output = NULL, *since = NULL;
  const GOptionEntry options[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, (void *)&output,
       "Where to write it (default: report.html)", "FILE.html"},
      {"since", 0, 0, G_OPTION_ARG_STRING, (void *)&since,
       "Show what is new or gone after this campaign, not just in the latest", "CAMPAIGN"},
      {0}};
  g_autoptr(GError) error = NULL;
  g_autoptr(Database) database =
      stored_open(&report_command, "", options, 0, 0, DATABASE_READ, &count, &arguments, &error);
  g_autoptr(GString) page = database ? report_write(database, since, &error) : NULL;
  if (!page || !stored_write(database, output ? output : "report.html", page, &error))
    return command_fail(error);
  return STATUS_FINE;
}

const Command report_command = {"report", "Write the results as one self-contained web page", run};
