// The options that say how to read and rewrite IR, for every command that does.
#pragma once

#include "patterns/catalogue.h"
#include "verify/recipe.h"

// As they were given. Starts as zeros.
typedef struct {
  char *patterns, *transform, *entry_point, *pipeline, *tool, *control, *tracking;
  char *order_seed, *veto_seed;
  char **plugins;
  gboolean once, require_isolated, allows_unregistered;
} Rewriting;

void rewriting_clear(Rewriting *rewriting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rewriting, rewriting_clear)

// A table for command_parse, to free with g_free. It also marks a `--transform` that has no script
// among the arguments, since GLib's options cannot have an optional value without a global.
GOptionEntry *rewriting_entries(Rewriting *rewriting, int count, char **arguments);

// Whether any of --patterns, --transform, --pass-pipeline and --tool was given.
bool rewriting_is_asked(const Rewriting *rewriting);

// In `--transform FILE` with no other file, FILE is the payload. Returns it if so, or else null.
char *rewriting_take_payload(Rewriting *rewriting);

// Fills in a recipe for recipe_clear, reading the script if there is one. Its four ways to rewrite
// are all null if none was asked for.
bool rewriting_to_recipe(const Rewriting *rewriting, Recipe *recipe, GError **error);

// Loads the plugins and allows unregistered dialects, as asked. Call it before parsing.
bool rewriting_prepare(const Rewriting *rewriting, Session *session, Catalogue *catalogue,
                       GError **error);

// Both leave the value alone if the text is null, and name the option in their error.
bool option_to_seed(const char *option, const char *text, uint64_t *seed, GError **error);
// `1.5`, `500ms`, `10s`, `2m` or `1h`.
bool option_to_milliseconds(const char *option, const char *text, unsigned *milliseconds,
                            GError **error);
