// `known`: the faults of MLIR that ship with the program, and whether this build still has them.
#include "results/known.h"

#include <stdio.h>
#include <string.h>

#include "cli/rewriting.h"
#include "cli/stored.h"
#include "core/error.h"
#include "results/campaign.h"
#include "results/describe.h"
#include "results/json.h"
#include "results/repeat.h"
#include "results/triage.h"

enum { SOLVER_MILLISECONDS = 10000 };

typedef struct {
  Session *session;
  Catalogue *catalogue;
  Database *database; // null to record nothing
  char *campaign;
  bool json;
  unsigned cases, shown;
} Replay;

static json_t *choose_faults(int count, char **arguments, GError **error) {
  json_auto_t *faults = known_faults(error), *chosen = json_array();
  if (!faults || count == 1)
    return json_incref(faults);
  for (int argument = 1; argument < count; argument++) {
    size_t before = json_array_size(chosen);
    for (size_t index = 0; index < json_array_size(faults); index++)
      if (g_str_has_prefix(field_text(json_array_get(faults, index), "name"), arguments[argument]))
        json_array_append(chosen, json_array_get(faults, index));
    if (json_array_size(chosen) == before) {
      g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                  "no known fault's name begins with '%s'; `mlir-assay known` lists them",
                  arguments[argument]);
      return NULL;
    }
  }
  return json_incref(chosen);
}

static void print_fault(json_t *fault, bool json) {
  if (json) {
    command_print_json(json_incref(fault));
    return;
  }
  g_autofree char *title = describe_title(json_array_get(field_value(fault, "cases"), 0));
  printf("%s  %s\n", field_text(fault, "name"), title);
  printf("  %s\n", field_text(fault, "cause"));
}

static json_t *read_recipe(const char *options, GError **error) {
  g_autofree char *line = g_strconcat("known ", options, NULL);
  g_auto(GStrv) words = NULL;
  int count;
  if (!g_shell_parse_argv(line, &count, &words, error))
    return NULL;
  // Parsing drops words from the array that it is given.
  g_autofree char **copy = g_memdup2(words, (count + 1) * sizeof *words);
  g_auto(Rewriting) rewriting = {0};
  g_auto(Recipe) recipe = {0};
  g_autofree GOptionEntry *entries = rewriting_entries(&rewriting, count, copy);
  return command_parse(&known_command, "", (const GOptionEntry *[]){entries, NULL}, &count, &copy,
                       error) &&
                 rewriting_to_recipe(&rewriting, &recipe, error)
             ? recipe_to_json(&recipe)
             : NULL;
}

// Fills in the example, or returns what happened instead.
static char *run_case(const Replay *replay, const json_t *one, Counterexample *example) {
  g_autoptr(GError) error = NULL;
  g_auto(Counterexample) sought = counterexample_from_json(one);
  g_auto(Repeater) repeater = {0};
  json_auto_t *recipe = read_recipe(field_text(one, "options"), &error);
  if (!recipe ||
      !repeater_start(&repeater, replay->session, replay->catalogue, recipe, &sought, &error))
    return g_strdup(error->message);
  repeater.solver_milliseconds = SOLVER_MILLISECONDS;
  repeater.hang_milliseconds = sought.kind == FAULT_HANG ? REPEAT_HANG_MILLISECONDS : 0;
  g_autoptr(GPtrArray) results = repeater_run_text(&repeater, sought.program, NULL, &error);
  if (!results || !results->len)
    return g_strdup(error ? error->message : "the program has no function");
  const RewriteResult *result = repeater_find(&repeater, results);
  if (!result) {
    result = results->pdata[0];
    return result->outcome.verdict == VERDICT_REFUTED
               ? g_strdup_printf("%s in %s: %s", fault_name(result->outcome.kind), result->pattern,
                                 result->outcome.message)
               : g_strdup(verdict_name(result->outcome.verdict));
  }
  *example = counterexample_from_result(result, sought.program, rewriter_recipe(repeater.rewriter));
  triage_measure(example, replay->session);
  return NULL;
}

static bool replay_case(Replay *replay, const char *name, const json_t *one, GError **error) {
  g_auto(Counterexample) example = {0};
  g_autofree char *instead = run_case(replay, one, &example);
  replay->cases++;
  replay->shown += !instead;
  g_autofree char *title = describe_title(one);
  if (replay->json)
    command_print_json(json_pack("{s:s, s:s, s:b, s:o}", "name", name, "id", field_text(one, "id"),
                                 "still_fails", !instead, "instead", text_to_json(instead)));
  else if (instead)
    printf("%s: no %s, but: %s\n", name, title, instead);
  fflush(stdout);
  if (instead || !replay->database)
    return true;
  triage_confirm(&example, replay->session);
  return finding_record(replay->database, replay->campaign, &example, 1, NULL, error);
}

static bool replay_faults(Replay *replay, const json_t *faults, GError **error) {
  for (size_t index = 0; index < json_array_size(faults); index++) {
    const json_t *fault = json_array_get(faults, index), *cases = field_value(fault, "cases");
    for (size_t number = 0; number < json_array_size(cases); number++)
      if (!replay_case(replay, field_text(fault, "name"), json_array_get(cases, number), error))
        return false;
  }
  CampaignTotals totals = {
      .cases = replay->cases, .cases_checked = replay->cases, .finished = true};
  return !replay->database || campaign_update(replay->database, replay->campaign, &totals, error);
}

static Status replay_all(const json_t *faults, const char *path, bool json) {
  g_autoptr(GError) error = NULL;
  g_autoptr(Database) database = path ? database_open(path, DATABASE_CREATE, &error) : NULL;
  json_auto_t *options = json_pack("{s:[]}", "own_patterns");
  CampaignSettings settings = {"known", .options = options};
  g_autofree char *campaign = database ? campaign_begin(database, &settings, &error) : NULL;
  if (error)
    return command_fail(error);
  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  Replay replay = {session, catalogue, database, campaign, json};
  if (!replay_faults(&replay, faults, &error))
    return command_fail(error);
  if (!json)
    printf("%u of %u cases still fail on MLIR " ASSAY_MLIR_VERSION ".\n", replay.shown,
           replay.cases);
  return STATUS_FINE;
}

static Status run(int count, char **arguments) {
  g_autofree char *path = NULL;
  gboolean replays = false, json = false;
  const GOptionEntry options[] = {
      {"replay", 0, 0, G_OPTION_ARG_NONE, &replays, "Run their reproducers on this build"},
      {"db", 0, 0, G_OPTION_ARG_FILENAME, (void *)&path,
       "With --replay, record those that still fail as findings", "FILE"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object a line"},
      {0}};
  g_autoptr(GError) error = NULL;
  if (!command_parse(&known_command, "[NAME...]", (const GOptionEntry *[]){options, NULL}, &count,
                     &arguments, &error))
    return command_fail(error);
  if (path && !replays)
    return command_fail_usage("--db needs --replay; `findings --known` lists a database's");
  json_auto_t *faults = choose_faults(count, arguments, &error);
  if (!faults)
    return command_fail(error);
  if (replays)
    return replay_all(faults, path, json);
  for (size_t index = 0; index < json_array_size(faults); index++)
    print_fault(json_array_get(faults, index), json);
  return STATUS_FINE;
}

const Command known_command = {"known", "List the known faults of MLIR, or rerun them", run};
