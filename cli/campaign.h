// What `fuzz` and `prove` share: their common options, setting up, and the display while they run.
#pragma once

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/rewriting.h"
#include "fuzz/supervisor.h"

// Starts as zeros.
typedef struct {
  // As they were given.
  Rewriting rewriting;
  char *database_path, *time, *jobs, *seed, *case_timeout, *memory;
  gboolean json, verbose;

  // Set by campaign_prepare.
  Recipe recipe;
  double seconds; // 0 if no time was given
  Session *session;
  Catalogue *catalogue;
  SupervisorOptions supervisor;

  // Set by campaign_open.
  Plan *plan;
  json_t *recorded_options;
  Progress progress;
} Campaign;

void campaign_clear(Campaign *campaign);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Campaign, campaign_clear)

// Parses the common options and the command's own, leaving the other arguments.
bool campaign_parse(Campaign *campaign, const Command *command, const char *usage,
                    const GOptionEntry *options, int *count, char ***arguments, GError **error);

// Checks the options and loads the plugins.
bool campaign_prepare(Campaign *campaign, GError **error);

// Makes the plan for the campaign's recipe, and only then opens the database.
bool campaign_open(Campaign *campaign, PlanOptions options, GError **error);

// Leaves the value alone if the text is null.
bool option_to_count(const char *option, const char *text, uint64_t most, uint64_t *count,
                     GError **error);
