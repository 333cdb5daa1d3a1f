// All that is needed to repeat a rewrite, in a form that can be stored with a finding.
#pragma once

#include <jansson.h>

#include "core/driver.h"

// Exactly one of `patterns`, `script`, `pipeline` and `tool` is set.
typedef struct {
  char *patterns;    // as given to --patterns: sets or single patterns, with commas between
  char *script;      // the text of a transform script; "" for the one in the payload
  char *script_name; // for diagnostics; may be null
  char *entry_point; // the script's named sequence; null for `__transform_main`
  char *pipeline;    // as given to --pass-pipeline
  char *tool;        // the command line of an opt-like program
  char *control;     // the name of a control function, or null
  TrackingPolicy tracking;
  bool once;
  bool require_isolated;
  uint64_t order_seed; // 0 keeps MLIR's order of patterns and ops
  uint64_t veto_seed;  // 0 for no random vetoes
} Recipe;

// These three are for a recipe that owns its strings.
Recipe recipe_copy(const Recipe *recipe);
bool recipe_from_json(Recipe *recipe, const json_t *object, GError **error);
void recipe_clear(Recipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recipe, recipe_clear)

json_t *recipe_to_json(const Recipe *recipe);

// The options of `check` and `apply` that stand for the recipe, unquoted, for g_strfreev. A script
// is named by its `script_name`.
char **recipe_to_arguments(const Recipe *recipe);

const char *tracking_policy_name(TrackingPolicy policy);
bool tracking_policy_from_name(const char *name, TrackingPolicy *policy, GError **error);
