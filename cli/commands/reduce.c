// `reduce`: shrinks a user's own failing file.
#include <stdio.h>

#include "cli/rewriting.h"
#include "cli/stored.h"
#include "core/ir.h"
#include "results/campaign.h"
#include "results/describe.h"
#include "results/repeat.h"
#include "results/triage.h"

enum { SOLVER_MILLISECONDS = 5000, DEFAULT_MILLISECONDS = 60000 };

typedef struct {
  char *function, *output, *database, *time;
  gboolean json;
} Options;

static void options_clear(Options *options) {
  g_free(options->function);
  g_free(options->output);
  g_free(options->database);
  g_free(options->time);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

// The gravest fault among the results, or null.
static const RewriteResult *pick_fault(const GPtrArray *results, const char *function) {
  const RewriteResult *worst = NULL;
  for (unsigned index = 0; index < results->len; index++) {
    const RewriteResult *result = results->pdata[index];
    if (result->outcome.verdict == VERDICT_REFUTED &&
        (!function || strcmp(function, result->function) == 0) &&
        (!worst || result->outcome.kind < worst->outcome.kind))
      worst = result;
  }
  return worst;
}

// The solver is asked only if the interpreter finds nothing. With no fault, the kind is none.
static bool find_fault(Rewriter *rewriter, Catalogue *catalogue, MlirOperation module,
                       const char *function, Counterexample *example, GError **error) {
  g_autoptr(Checker) checker = repeater_checker(catalogue);
  for (Effort effort = EFFORT_TEST; effort <= EFFORT_PROVE && !example->kind; effort++) {
    RewriteOptions options = {checker, effort, effort == EFFORT_PROVE ? SOLVER_MILLISECONDS : 0,
                              .wants_witness = true};
    g_autoptr(GPtrArray) results = rewriter_run_isolated(rewriter, module, &options, 0, error);
    if (!results)
      return false;
    const RewriteResult *fault = pick_fault(results, function);
    g_autofree char *program = ir_module_text(module);
    if (fault)
      *example = counterexample_from_result(fault, program, rewriter_recipe(rewriter));
  }
  return true;
}

static bool record(Database *database, const Counterexample *example, const json_t *options,
                   GError **error) {
  if (!database_begin(database, error))
    return false;
  CampaignSettings settings = {"reduce", .options = options};
  g_autofree char *campaign = campaign_begin(database, &settings, error);
  CampaignTotals totals = {.cases = 1, .cases_checked = 1, .finished = true};
  bool recorded = campaign && finding_record(database, campaign, example, 1, NULL, error) &&
                  campaign_update(database, campaign, &totals, error);
  return database_end(database, recorded, error);
}

// Standard output has the program alone, so that it can be piped.
static bool present(Database *database, const Counterexample *example, const Options *options,
                    GError **error) {
  json_auto_t *fields = counterexample_to_json(example);
  FindingId id = finding_id(example->pattern, example->kind, example->root_op);
  json_object_set_new(fields, "id", json_string(id.text));
  g_autoptr(GString) text = g_string_new(example->program);
  if (!g_str_has_suffix(text->str, "\n"))
    g_string_append_c(text, '\n');
  if ((options->output || !options->json) && !stored_write(database, options->output, text, error))
    return false;
  if (options->json) {
    command_print_json(json_incref(fields));
    return true;
  }
  g_autofree char *title = describe_title(fields);
  g_string_printf(text, "%s  %s\n", id.text, title);
  describe_variant(text, fields, false);
  fflush(stdout);
  fputs(text->str, stderr);
  return true;
}

static Status reduce_file(const char *path, const Rewriting *rewriting, const Options *options) {
  g_autoptr(GError) error = NULL;
  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  g_auto(Recipe) recipe = {0};
  g_autoptr(Rewriter) rewriter = NULL;
  g_autoptr(Database) database = NULL;
  unsigned milliseconds = DEFAULT_MILLISECONDS;
  MlirOperation module;
  if (!option_to_milliseconds("--time", options->time, &milliseconds, &error) ||
      !rewriting_to_recipe(rewriting, &recipe, &error) ||
      !rewriting_prepare(rewriting, session, catalogue, &error) ||
      !(rewriter = rewriter_new(session, catalogue, &recipe, &error)) ||
      (options->database &&
       !(database = database_open(options->database, DATABASE_CREATE, &error))) ||
      !(module = session_parse_file(session, path, &error)).ptr)
    return command_fail(error);
  g_auto(Counterexample) example = {0};
  bool checked = find_fault(rewriter, catalogue, module, options->function, &example, &error);
  mlirOperationDestroy(module);
  if (!checked)
    return command_fail(error);
  if (!example.kind)
    return command_fail_usage(
        "there is no fault to reduce: `check` refutes no function%s%s in '%s'",
        options->function ? " named " : "", options->function ? options->function : "",
        source_name(path));
  triage_reduce(&example, session, catalogue, NULL, milliseconds);
  triage_confirm(&example, session);
  json_auto_t *recorded = stored_options(&recipe, rewriting, catalogue);
  if (!present(database, &example, options, &error) ||
      (database && !record(database, &example, recorded, &error)))
    return command_fail(error);
  return STATUS_FINE;
}

static Status run(int count, char **arguments) {
  g_auto(Rewriting) rewriting = {0};
  g_auto(Options) options = {0};
  const GOptionEntry entries[] = {
      {"function", 0, 0, G_OPTION_ARG_STRING, (void *)&options.function,
       "Reduce this function's fault, not the gravest", "NAME"},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, (void *)&options.output,
       "Write the reduced program here", "FILE"},
      {"time", 0, 0, G_OPTION_ARG_STRING, (void *)&options.time,
       "Settle for the best so far after this much CPU time (default: 60s)", "TIME"},
      {"db", 0, 0, G_OPTION_ARG_FILENAME, (void *)&options.database,
       "Also record it as a finding, for `export` and `replay`", "FILE"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &options.json, "Print one JSON object"},
      {0}};
  g_autofree GOptionEntry *shared = rewriting_entries(&rewriting, count, arguments);
  g_autoptr(GError) error = NULL;
  if (!command_parse(&reduce_command, "FILE", (const GOptionEntry *[]){shared, entries, NULL},
                     &count, &arguments, &error))
    return command_fail(error);
  g_autofree char *payload = count == 1 ? rewriting_take_payload(&rewriting) : NULL;
  if (count != 2 && !payload)
    return command_fail_usage("give one file: mlir-assay reduce FILE --patterns A,B");
  return reduce_file(payload ? payload : arguments[1], &rewriting, &options);
}

const Command reduce_command = {"reduce", "Shrink a file on which a rewrite goes wrong", run};
