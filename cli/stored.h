// What the commands that read or change a results database share.
#pragma once

#include "cli/command.h"
#include "cli/rewriting.h"
#include "results/database.h"

// Table entries that fill in the plugins and `allows_unregistered` of a Rewriting.
#define STORED_INPUT_OPTIONS(rewriting)                                                             \
  {"load",                                                                                          \
   0,                                                                                               \
   0,                                                                                               \
   G_OPTION_ARG_FILENAME_ARRAY,                                                                     \
   (void *)&(rewriting)->plugins,                                                                   \
   "Load a plugin that the campaign had; may be repeated",                                          \
   "FILE"},                                                                                         \
      {"allow-unregistered-dialect",    0, 0, G_OPTION_ARG_NONE, &(rewriting)->allows_unregistered, \
       "Accept ops of unknown dialects"}

// Parses the command's own `options`, which may be null, and --db; requires from `fewest` to `most`
// other arguments; and opens the database.
Database *stored_open(const Command *command, const char *usage, const GOptionEntry *options,
                      int fewest, int most, DatabaseMode mode, int *count, char ***arguments,
                      GError **error);

// The result of query_finding, with the fields of its variant `number`, from 1.
json_t *stored_finding(Database *database, const char *id, int number, GError **error);

// A campaign's options for the database: the recipe, and as `own_patterns` the names of the user's
// patterns, unless a script or a plugin's pass may run others. Call it once the recipe is in use.
json_t *stored_options(const Recipe *recipe, const Rewriting *rewriting, Catalogue *catalogue);

// Writes to the file, which is replaced whole or not at all, or for null or "-" to standard output.
bool stored_write(const Database *database, const char *path, const GString *text, GError **error);

// Whether standard output is a terminal whose user has not turned colour off.
bool stored_wants_colour(void);
