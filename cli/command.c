#include "cli/command.h"

#include <stdio.h>

#include "core/error.h"

bool command_parse(const Command *command, const char *usage, const GOptionEntry *const *tables,
                   int *count, char ***arguments, GError **error) {
  g_autofree char *program = g_strconcat("mlir-assay ", command->name, NULL);
  g_set_prgname(program);
  g_autoptr(GOptionContext) context = g_option_context_new(usage);
  g_option_context_set_summary(context, command->summary);
  for (; *tables; tables++)
    g_option_context_add_main_entries(context, *tables, NULL);
  return g_option_context_parse(context, count, arguments, error);
}

Status command_fail(const GError *error) {
  if (!g_error_matches(error, ASSAY_ERROR, ASSAY_ERROR_DIAGNOSTIC))
    return command_fail_usage("%s", error->message);
  fprintf(stderr, "%s\n", error->message);
  return STATUS_BAD_INPUT;
}

Status command_fail_usage(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fprintf(stderr, "mlir-assay: error: %s\n", message);
  return STATUS_BAD_INPUT;
}

void command_print_json(json_t *object) {
  json_dumpf(object, stdout, 0);
  fputc('\n', stdout);
  json_decref(object);
}
