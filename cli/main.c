// Picks the subcommand.
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "cli/command.h"

static const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.def"
#undef COMMAND
    NULL};

static void print_usage(FILE *stream) {
  fputs("Usage: mlir-assay COMMAND [OPTION...]\n\n"
        "Tells whether MLIR rewrite patterns are right.\n\nCommands:\n",
        stream);
  for (const Command *const *command = commands; *command; command++)
    fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
  fputs("\nRun `mlir-assay COMMAND --help` for its options.\n", stream);
}

static Status dispatch(int count, char **arguments) {
  if (count < 2) {
    print_usage(stderr);
    return STATUS_BAD_INPUT;
  }
  const char *name = arguments[1];
  if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name)) {
    print_usage(stdout);
    return STATUS_FINE;
  }
  if (strcmp(name, "--version") == 0) {
    puts("mlir-assay " ASSAY_VERSION " (MLIR " ASSAY_MLIR_VERSION ")");
    return STATUS_FINE;
  }
  for (const Command *const *command = commands; *command; command++)
    if (strcmp((*command)->name, name) == 0)
      return (*command)->run(count - 1, arguments + 1);
  return command_fail_usage("unknown command '%s'; `mlir-assay --help` lists them", name);
}

int main(int count, char **arguments) {
  // Options and messages are UTF-8 in any locale, and numbers keep the C form.
  setlocale(LC_CTYPE, "C.UTF-8");
  g_set_prgname("mlir-assay");
  Status status = dispatch(count, arguments);
  if (fflush(stdout) != 0 || ferror(stdout))
    return command_fail_usage("cannot write to standard output: %s", g_strerror(errno));
  return status;
}
