#include "cli/campaign.h"

#include <signal.h>
#include <stdio.h>

#include "cli/stored.h"
#include "core/error.h"

enum { MOST_JOBS = 1024, DEFAULT_HANG_MILLISECONDS = 3000, DEFAULT_MEGABYTES = 768 };

void campaign_clear(Campaign *campaign) {
  g_clear_pointer(&campaign->supervisor.database, database_close);
  g_clear_pointer(&campaign->plan, plan_free);
  g_clear_pointer(&campaign->catalogue, catalogue_free);
  g_clear_pointer(&campaign->session, session_free);
  json_decref(campaign->recorded_options);
  recipe_clear(&campaign->recipe);
  rewriting_clear(&campaign->rewriting);
  char *texts[] = {campaign->database_path, campaign->time,         campaign->jobs,
                   campaign->seed,          campaign->case_timeout, campaign->memory};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
}

bool campaign_parse(Campaign *campaign, const Command *command, const char *usage,
                    const GOptionEntry *options, int *count, char ***arguments, GError **error) {
  const GOptionEntry common[] = {
      {"time", 0, 0, G_OPTION_ARG_STRING, &campaign->time, "Stop after this long: 90s, 10m, 8h",
       "TIME"},
      {"jobs", 'j', 0, G_OPTION_ARG_STRING, &campaign->jobs, "Run N workers (default: all cores)",
       "N"},
      {"seed", 0, 0, G_OPTION_ARG_STRING, &campaign->seed, "Seed the search (default: at random)",
       "N"},
      {"db", 0, 0, G_OPTION_ARG_FILENAME, &campaign->database_path,
       "The results database (default: " DATABASE_DEFAULT_PATH ")", "FILE"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &campaign->json, "Print JSON, one object a line"},
      {"case-timeout", 0, 0, G_OPTION_ARG_STRING, &campaign->case_timeout,
       "CPU time after which one case is a hang (default: 3s)", "TIME"},
      {"memory", 0, 0, G_OPTION_ARG_STRING, &campaign->memory,
       "How much a worker may grow before that is a crash (default: 768)", "MIB"},
      {"verbose", 0, 0, G_OPTION_ARG_NONE, &campaign->verbose,
       "Show what workers write to standard error, and the stack of each crash"},
      {0}};
  g_autofree GOptionEntry *rewriting = rewriting_entries(&campaign->rewriting, *count, *arguments);
  campaign->supervisor.settings.command = command->name;
  return command_parse(command, usage, (const GOptionEntry *[]){common, options, rewriting, NULL},
                       count, arguments, error);
}

bool option_to_count(const char *option, const char *text, uint64_t most, uint64_t *count,
                     GError **error) {
  if (!text || g_ascii_string_to_unsigned(text, 10, 1, most, count, NULL))
    return true;
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
              "%s takes a whole number from 1 to %" G_GUINT64_FORMAT ", not '%s'", option, most,
              text);
  return false;
}

static void show_standing(const Standing *standing, void *data) {
  Campaign *campaign = data;
  if (!progress_is_due(&campaign->progress, standing->seconds))
    return;
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "%" G_GUINT64_FORMAT " checked, ", standing->cases_checked);
  if (standing->patterns_total)
    g_string_append_printf(text, "%u/%u patterns fired, ", standing->patterns_fired,
                           standing->patterns_total);
  g_string_append_printf(text, "%u found (%u for the first time)", standing->findings,
                         standing->new_findings);
  progress_show(&campaign->progress, standing->seconds, standing->fraction, text->str);
}

static void announce(const Counterexample *example, Novelty novelty, void *data) {
  Campaign *campaign = data;
  progress_clear(&campaign->progress);
  fprintf(stderr, "%s %s: %s in %s\n", novelty == NOVELTY_REOPENED ? "reopened" : "found",
          finding_id(example->pattern, example->kind, example->root_op).text,
          fault_name(example->kind), example->pattern);
}

static bool read_options(Campaign *campaign, GError **error) {
  SupervisorOptions *options = &campaign->supervisor;
  uint64_t jobs = 0, megabytes = DEFAULT_MEGABYTES;
  unsigned milliseconds = 0, hang = DEFAULT_HANG_MILLISECONDS;
  options->settings.seed = g_random_int();
  if (!option_to_milliseconds("--time", campaign->time, &milliseconds, error) ||
      !option_to_milliseconds("--case-timeout", campaign->case_timeout, &hang, error) ||
      !option_to_count("--jobs", campaign->jobs, MOST_JOBS, &jobs, error) ||
      !option_to_count("--memory", campaign->memory, UINT32_MAX, &megabytes, error) ||
      !option_to_seed("--seed", campaign->seed, &options->settings.seed, error))
    return false;
  campaign->seconds = milliseconds / 1000.0;
  options->jobs = jobs;
  options->limits = (IsolateLimits){hang, true, megabytes, !campaign->verbose};
  options->progress = show_standing;
  options->announce = announce;
  options->data = campaign;
  return true;
}

bool campaign_prepare(Campaign *campaign, GError **error) {
  if (!read_options(campaign, error) ||
      !rewriting_to_recipe(&campaign->rewriting, &campaign->recipe, error))
    return false;
  if (campaign->rewriting.order_seed || campaign->rewriting.veto_seed) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "a campaign varies the order and the vetoes itself; give --seed instead");
    return false;
  }
  if (campaign->recipe.script && !*campaign->recipe.script) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "--transform needs the file of a script here");
    return false;
  }
  // A limit on the size of files is then an error to report, like a full disk.
  signal(SIGXFSZ, SIG_IGN);
  campaign->session = session_new();
  campaign->catalogue = catalogue_new(campaign->session);
  return rewriting_prepare(&campaign->rewriting, campaign->session, campaign->catalogue, error);
}

bool campaign_open(Campaign *campaign, PlanOptions options, GError **error) {
  options.recipe = &campaign->recipe;
  campaign->plan = plan_new(campaign->session, campaign->catalogue, &options, error);
  if (!campaign->plan)
    return false;
  campaign->recorded_options =
      stored_options(&campaign->recipe, &campaign->rewriting, campaign->catalogue);
  campaign->supervisor.settings.options = campaign->recorded_options;
  campaign->supervisor.database =
      database_open(campaign->database_path ? campaign->database_path : DATABASE_DEFAULT_PATH,
                    DATABASE_CREATE, error);
  return campaign->supervisor.database;
}
