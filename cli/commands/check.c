// `check`: a pair of files, a rewrite of files, or lit tests by their own RUN lines.
#include <errno.h>
#include <string.h>

#include "cli/check_jobs.h"
#include "cli/rewriting.h"
#include "core/error.h"

typedef struct {
  char *solver, *timeout, *hang_timeout, *seed, *dump_directory;
  int index_width, jobs;
  gboolean splits, follows_run_lines;
} Settings;

static void settings_clear(Settings *settings) {
  g_free(settings->solver);
  g_free(settings->timeout);
  g_free(settings->hang_timeout);
  g_free(settings->seed);
  g_free(settings->dump_directory);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, settings_clear)

static bool parse(Settings *settings, Rewriting *rewriting, CheckReport *report, int *count,
                  char ***arguments, GError **error) {
  g_autofree GOptionEntry *shared = rewriting_entries(rewriting, *count, *arguments);
  const GOptionEntry own[] = {
      {"split-input-file", 0, 0, G_OPTION_ARG_NONE, &settings->splits,
       "Take each part between `// -----` lines by itself"},
      {"lit", 0, 0, G_OPTION_ARG_NONE, &settings->follows_run_lines,
       "Follow the RUN lines of two files, and do not compare them"},
      {"solver", 0, 0, G_OPTION_ARG_STRING, &settings->solver, "Whether to use Z3 (default: on)",
       "on|off"},
      {"timeout", 0, 0, G_OPTION_ARG_STRING, &settings->timeout,
       "Z3's time for each function (default: 10s)", "TIME"},
      {"hang-timeout", 0, 0, G_OPTION_ARG_STRING, &settings->hang_timeout,
       "How long one step or one start of a tool may take (default: 10s)", "TIME"},
      {"index-width", 0, 0, G_OPTION_ARG_INT, &settings->index_width,
       "The bits of `index`: 64 (default) or 32", "N"},
      {"dump-smt", 0, 0, G_OPTION_ARG_FILENAME, &settings->dump_directory,
       "Write each query to a file in this folder", "DIR"},
      {"seed", 0, 0, G_OPTION_ARG_STRING, &settings->seed, "Choose other test inputs", "N"},
      {"jobs", 0, 0, G_OPTION_ARG_INT, &settings->jobs,
       "Check this many chunks at once (default: one for each core)", "N"},
      {"verbose", 'v', 0, G_OPTION_ARG_NONE, &report->is_verbose,
       "Show every step and every lost handle"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &report->as_json, "Print a line of JSON for each function"},
      {0},
  };
  return command_parse(&check_command,
                       "BEFORE AFTER | FILE... --patterns A,B | LIT-TEST... | FOLDER...",
                       (const GOptionEntry *[]){shared, own, NULL}, count, arguments, error);
}

static bool apply_settings(const Settings *settings, CheckPlan *plan, GError **error) {
  const char *solver = settings->solver ? settings->solver : "on";
  const char *problem =
      strcmp(solver, "on") != 0 && strcmp(solver, "off") != 0      ? "--solver takes `on` or `off`"
      : settings->index_width != 32 && settings->index_width != 64 ? "--index-width takes 32 or 64"
      : settings->jobs < 1                                         ? "--jobs takes a number from 1"
                                                                   : NULL;
  if (problem) {
    g_set_error_literal(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, problem);
    return false;
  }
  plan->splits = settings->splits;
  plan->checking = (CheckerOptions){.index_width = settings->index_width,
                                    .dump_directory = settings->dump_directory,
                                    .meaning = catalogue_meaning,
                                    .meaning_data = plan->catalogue};
  plan->options =
      (RewriteOptions){.effort = EFFORT_PROVE, .solver_milliseconds = 10000, .wants_witness = true};
  if (!option_to_milliseconds("--timeout", settings->timeout, &plan->options.solver_milliseconds,
                              error) ||
      !option_to_milliseconds("--hang-timeout", settings->hang_timeout, &plan->hang_milliseconds,
                              error) ||
      !option_to_seed("--seed", settings->seed, &plan->options.seed, error))
    return false;
  plan->options.tool_milliseconds = plan->hang_milliseconds;
  if (strcmp(solver, "off") == 0)
    plan->options.solver_milliseconds = 0;
  if (!settings->dump_directory || g_mkdir_with_parents(settings->dump_directory, 0777) == 0)
    return true;
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "cannot make the folder '%s': %s",
              settings->dump_directory, g_strerror(errno));
  return false;
}

static Status check_paths(CheckPlan *plan, const Settings *settings, char **paths, int count,
                          CheckReport *report) {
  bool has_folder = false;
  int readers = plan->recipe.script_name && strcmp(plan->recipe.script_name, source_name("-")) == 0;
  for (int i = 0; i < count; i++) {
    has_folder |= g_file_test(paths[i], G_FILE_TEST_IS_DIR);
    readers += strcmp(paths[i], "-") == 0;
  }
  if (readers > 1)
    return command_fail_usage("only one input can be standard input");
  bool is_pair = count == 2 && !plan->rewriter && !has_folder && !settings->follows_run_lines;
  report->is_suite = has_folder || (!is_pair && !plan->rewriter);
  g_autoptr(GError) error = NULL;
  if (is_pair)
    check_plan_add_pair(plan, paths[0], paths[1], &error);
  for (int i = 0; !is_pair && !error && i < count; i++)
    check_plan_add_path(plan, paths[i], &error);
  if (error)
    return command_fail(error);
  check_plan_run(plan, settings->jobs, report);
  return check_report_finish(report);
}

static Status run(int count, char **arguments) {
  g_auto(Rewriting) rewriting = {0};
  g_auto(Settings) settings = {.index_width = 64, .jobs = (int)g_get_num_processors()};
  CheckReport report = {0};
  g_autoptr(GError) error = NULL;
  if (!parse(&settings, &rewriting, &report, &count, &arguments, &error))
    return command_fail(error);
  g_autofree char *payload = count == 1 ? rewriting_take_payload(&rewriting) : NULL;
  if (count == 1 && !payload)
    return command_fail_usage("check takes two files to compare, or a file and a rewrite; "
                              "`mlir-assay check --help` has more");
  if (settings.follows_run_lines && rewriting_is_asked(&rewriting))
    return command_fail_usage(
        "--lit takes each rewrite from a RUN line, so none can be given beside it");

  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  g_autoptr(Rewriter) rewriter = NULL;
  g_auto(CheckPlan) plan = {session, catalogue};
  check_plan_begin(&plan);
  if (!apply_settings(&settings, &plan, &error) ||
      !rewriting_to_recipe(&rewriting, &plan.recipe, &error) ||
      !rewriting_prepare(&rewriting, session, catalogue, &error) ||
      (rewriting_is_asked(&rewriting) &&
       !(plan.rewriter = rewriter = rewriter_new(session, catalogue, &plan.recipe, &error))))
    return command_fail(error);
  return check_paths(&plan, &settings, payload ? &payload : arguments + 1, payload ? 1 : count - 1,
                     &report);
}

const Command check_command = {"check",
                               "Check a rewrite, step by step, or one file against another", run};
