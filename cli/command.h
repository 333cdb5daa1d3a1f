// What a subcommand is, and the chores that all of them share.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef enum {
  STATUS_FINE = 0,
  STATUS_REFUTED = 1,
  STATUS_BAD_INPUT = 2,
  STATUS_UNDECIDED = 3,
} Status;

typedef struct {
  const char *name;
  const char *summary;
  Status (*run)(int count, char **arguments); // arguments[0] is the command's name
} Command;

#define COMMAND(name) extern const Command name##_command;
#include "commands.def"
#undef COMMAND

// Parses options, leaving the other arguments from index 1 on. `tables` ends with null.
bool command_parse(const Command *command, const char *usage, const GOptionEntry *const *tables,
                   int *count, char ***arguments, GError **error);

// Both print to standard error and return STATUS_BAD_INPUT.
Status command_fail(const GError *error);
Status command_fail_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Prints one line of JSON to standard output, and releases the object.
void command_print_json(json_t *object);
