// `fuzz`: a campaign.
#include <stdio.h>
#include <unistd.h>

#include "cli/campaign.h"
#include "cli/summary.h"
#include "core/error.h"
#include "fuzz/fuzzing.h"
#include "results/json.h"

enum { DEFAULT_SOLVER_PERCENT = 20, MOST_SOLVER_PERCENT = 90, MOST_SHARDS = 100000 };

typedef struct {
  char *runs, *solver, *corpus, *shard, *batch;
  char **seeds;
  gboolean fails_on_new, fails_on_unknown;
} Given;

static void given_clear(Given *given) {
  char *texts[] = {given->runs, given->solver, given->corpus, given->shard, given->batch};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  g_strfreev(given->seeds);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Given, given_clear)

static bool read_solver(const char *text, double *share, GError **error) {
  uint64_t percent = g_strcmp0(text, "off") == 0 ? 0 : DEFAULT_SOLVER_PERCENT;
  bool is_valid = !text || !percent || strcmp(text, "on") == 0;
  if (!is_valid && g_str_has_suffix(text, "%")) {
    g_autofree char *number = g_strndup(text, strlen(text) - 1);
    is_valid = g_ascii_string_to_unsigned(number, 10, 0, MOST_SOLVER_PERCENT, &percent, NULL);
  }
  *share = (double)percent / 100;
  if (!is_valid)
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "--solver takes on, off or a share of the time up to %d%%, not '%s'",
                MOST_SOLVER_PERCENT, text);
  return is_valid;
}

// Job arrays count from 0 or from 1, so shard N of N is shard 0.
static bool read_shard(const char *text, CampaignSettings *settings, GError **error) {
  if (!text)
    return true;
  g_auto(GStrv) parts = g_strsplit(text, "/", 2);
  uint64_t index, count;
  if (g_strv_length(parts) != 2 ||
      !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &count, NULL) ||
      !g_ascii_string_to_unsigned(parts[0], 10, 0, count, &index, NULL)) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "--shard takes I/N, with I from 0 to N-1 or from 1 to N, not '%s'", text);
    return false;
  }
  settings->shard = index % count;
  settings->shard_count = count;
  return true;
}

// A run of so many cases is meant to be repeated, so it inherits nothing unless it is told to.
static char *choose_corpus(const Given *given, const Database *database) {
  bool is_writable =
      given->corpus &&
      (!g_file_test(given->corpus, G_FILE_TEST_EXISTS) ||
       (g_file_test(given->corpus, G_FILE_TEST_IS_DIR) && access(given->corpus, W_OK) == 0));
  if (is_writable)
    return g_strdup(given->corpus);
  return given->runs ? NULL : g_strconcat(database_path(database), "-corpus", NULL);
}

static bool open_campaign(Campaign *campaign, const Given *given, GError **error) {
  const CampaignSettings *settings = &campaign->supervisor.settings;
  if (settings->shard_count && !campaign->database_path)
    campaign->database_path =
        g_strdup_printf("assay-%u-of-%u.db", settings->shard, settings->shard_count);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  if (given->corpus && g_file_test(given->corpus, G_FILE_TEST_EXISTS))
    g_strv_builder_add(builder, given->corpus);
  if (given->seeds)
    g_strv_builder_addv(builder, (const char **)given->seeds);
  g_auto(GStrv) paths = g_strv_builder_end(builder);
  return campaign_open(campaign,
                       (PlanOptions){.seed_paths = paths,
                                     .shard = settings->shard,
                                     .shard_count = settings->shard_count},
                       error);
}

static void print_start(const Campaign *campaign, const FuzzingOptions *options) {
  const Plan *plan = campaign->plan;
  g_autofree char *time = duration_to_text(options->seconds);
  fprintf(stderr, "Fuzzing %s%s with seed %" G_GUINT64_FORMAT ", into %s",
          options->seconds ? "for "
          : options->runs  ? "a fixed number of cases"
                           : "until Ctrl-C",
          options->seconds ? time : "", campaign->supervisor.settings.seed,
          database_path(campaign->supervisor.database));
  if (options->corpus)
    fprintf(stderr, " and %s", options->corpus);
  fputs(".\n", stderr);
  if (mutator_seed_count(plan->mutator) || mutator_skipped_count(plan->mutator))
    fprintf(stderr, "Mutating %u of your functions too; %u parts of the files were of no use.\n",
            mutator_seed_count(plan->mutator), mutator_skipped_count(plan->mutator));
  if (rewriting_is_asked(&campaign->rewriting))
    return;
  const GPtrArray *missing = catalogue_missing_sets(campaign->catalogue);
  for (unsigned i = 0; i < missing->len; i++)
    fprintf(stderr, "This MLIR lacks the set %s.\n", (char *)g_ptr_array_index(missing, i));
}

static Status run_campaign(Campaign *campaign, const Given *given, FuzzingOptions options) {
  g_autofree char *corpus = choose_corpus(given, campaign->supervisor.database);
  options.corpus = corpus;
  options.seconds = campaign->seconds;
  campaign->supervisor.settings.batch = given->batch;
  json_object_update_new(campaign->recorded_options,
                         json_pack("{s:f, s:I, s:f, s:o}", "seconds", options.seconds, "runs",
                                   (json_int_t)options.runs, "solver_share", options.solver_share,
                                   "corpus", text_to_json(corpus)));
  print_start(campaign, &options);
  g_autoptr(GError) error = NULL;
  json_auto_t *summary = fuzzing_run(campaign->plan, &campaign->supervisor, &options, &error);
  progress_clear(&campaign->progress);
  if (summary && campaign->json)
    command_print_json(json_incref(summary));
  else if (summary)
    summary_print_campaign(summary, campaign->supervisor.database);
  fflush(stdout);
  if (error)
    return command_fail(error);
  bool fails = (given->fails_on_new && field_integer(summary, "new_findings")) ||
               (given->fails_on_unknown && field_integer(summary, "unknown_findings"));
  return fails ? STATUS_REFUTED : STATUS_FINE;
}

static Status run(int count, char **arguments) {
  g_auto(Given) given = {0};
  const GOptionEntry entries[] = {
      {"runs", 0, 0, G_OPTION_ARG_STRING, &given.runs,
       "Stop after N cases; with --jobs 1 a seed then repeats exactly", "N"},
      {"solver", 0, 0, G_OPTION_ARG_STRING, &given.solver,
       "Z3's share of the time: on (20%), off, or a percentage", "SHARE"},
      {"corpus", 0, 0, G_OPTION_ARG_FILENAME, &given.corpus,
       "Keep the corpus here (default: beside the database), and mutate the .mlir files here",
       "DIR"},
      {"seeds", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.seeds,
       "Mutate these .mlir files too, and write nothing there; may be repeated", "PATH"},
      {"shard", 0, 0, G_OPTION_ARG_STRING, &given.shard, "Do one part of a cluster's work", "I/N"},
      {"batch", 0, 0, G_OPTION_ARG_STRING, &given.batch, "A name shared by one night's shards",
       "NAME"},
      {"fail-on-new", 0, 0, G_OPTION_ARG_NONE, &given.fails_on_new,
       "Exit with 1 if a finding is new or reopened"},
      {"fail-on-unknown", 0, 0, G_OPTION_ARG_NONE, &given.fails_on_unknown,
       "The same, but not for a known fault of MLIR"},
      {0}};
  g_auto(Campaign) campaign = {0};
  g_autoptr(GError) error = NULL;
  if (!campaign_parse(&campaign, &fuzz_command, "", entries, &count, &arguments, &error))
    return command_fail(error);
  if (count > 1)
    return command_fail_usage(
        "unexpected argument '%s'; name sets with --patterns, and files with --corpus",
        arguments[1]);
  FuzzingOptions options = {0};
  if (!option_to_count("--runs", given.runs, INT64_MAX, &options.runs, &error) ||
      !read_solver(given.solver, &options.solver_share, &error) ||
      !read_shard(given.shard, &campaign.supervisor.settings, &error) ||
      !campaign_prepare(&campaign, &error) || !open_campaign(&campaign, &given, &error))
    return command_fail(error);
  return run_campaign(&campaign, &given, options);
}

const Command fuzz_command = {"fuzz", "Search for faults in patterns with generated programs", run};
