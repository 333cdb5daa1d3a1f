// `export`: a finding or a campaign as a file for someone else.
#include "results/export/export.h"

#include <stdio.h>
#include <string.h>

#include "cli/rewriting.h"
#include "cli/stored.h"

static const struct {
  const char *name;
  ExportFormat write;
} formats[] = {{"reproducer", export_reproducer},
               {"runnable", export_runnable},
               {"lit", export_test},
               {"markdown", export_markdown},
               {"known", export_known}};

static GString *export_finding(const json_t *finding, ExportFormat write,
                               const Rewriting *rewriting, GError **error) {
  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  Export export = {session, catalogue, finding};
  GString *text =
      rewriting_prepare(rewriting, session, catalogue, error) ? write(&export, error) : NULL;
  if (export.needs_assay)
    fputs("mlir-assay: note: no option of stock mlir-opt was found to show this, so the file uses "
          "`mlir-assay check`\n",
          stderr);
  return text;
}

static Status run(int count, char **arguments) {
  g_auto(Rewriting) rewriting = {0};
  g_autofree char *format = NULL, *output = NULL;
  int variant = 1;
  const GOptionEntry options[] = {
      {"format", 0, 0, G_OPTION_ARG_STRING, (void *)&format,
       "reproducer (the default), runnable, lit, markdown or known; with no ID, junit or faults",
       "FORMAT"},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, (void *)&output,
       "Write it here, not to standard output", "FILE"},
      {"variant", 0, 0, G_OPTION_ARG_INT, &variant, "Export another of its reduced forms", "N"},
      STORED_INPUT_OPTIONS(&rewriting),
      {0}};
  g_autoptr(GError) error = NULL;
  g_autoptr(Database) database =
      stored_open(&export_command, "ID | --format junit [CAMPAIGN] | --format faults", options, 0,
                  1, DATABASE_READ, &count, &arguments, &error);
  if (!database)
    return command_fail(error);
  size_t chosen = 0;
  while (format && chosen < G_N_ELEMENTS(formats) && strcmp(format, formats[chosen].name) != 0)
    chosen++;

  g_autoptr(GString) text = NULL;
  if (g_strcmp0(format, "junit") == 0) {
    text = export_junit(database, count > 1 ? arguments[1] : "latest", &error);
  } else if (g_strcmp0(format, "faults") == 0) {
    if (count > 1)
      return command_fail_usage("--format faults is of the whole database, and takes no ID");
    text = export_faults(database, &error);
  } else if (chosen == G_N_ELEMENTS(formats)) {
    return command_fail_usage("unknown format '%s'; the choices are reproducer, runnable, lit, "
                              "markdown, known, junit, faults",
                              format);
  } else if (count < 2) {
    return command_fail_usage("give the ID of a finding; `mlir-assay findings` lists them");
  } else {
    json_auto_t *finding = stored_finding(database, arguments[1], variant, &error);
    text = finding ? export_finding(finding, formats[chosen].write, &rewriting, &error) : NULL;
  }
  return text && stored_write(database, output, text, &error) ? STATUS_FINE : command_fail(error);
}

const Command export_command = {"export", "Write a reproducer, a test or a bug report", run};
