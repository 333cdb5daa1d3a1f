// Picks the subcommand.
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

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

#ifdef ASSAY_SHARED_TWIN
// This program holds its own copy of MLIR, to start fast. A plugin needs the shared libraries.
static bool hand_over_for_plugins(char **arguments) {
  char **argument = arguments;
  while (*argument && strcmp(*argument, "--load") != 0 && !g_str_has_prefix(*argument, "--load="))
    argument++;
  if (!*argument)
    return true;
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(self ? self : arguments[0]);
  g_autofree char *twin = g_build_filename(folder, ASSAY_SHARED_TWIN, NULL);
  execv(twin, arguments);
  command_fail_usage("--load needs the program '%s': %s", twin, g_strerror(errno));
  return false;
}
#endif

int main(int count, char **arguments) {
  // Options and messages are UTF-8 in any locale, and numbers keep the C form.
  setlocale(LC_CTYPE, "C.UTF-8");
#ifdef ASSAY_SHARED_TWIN
  if (!hand_over_for_plugins(arguments))
    return STATUS_BAD_INPUT;
#endif
  Status status = dispatch(count, arguments);
  if (fflush(stdout) != 0 || ferror(stdout))
    return command_fail_usage("cannot write to standard output: %s", g_strerror(errno));
  return status;
}
