#include "results/replay.h"

#include <malloc.h>
#include <string.h>

#include "patterns/catalogue.h"
#include "results/json.h"
#include "results/life.h"
#include "results/repeat.h"
#include "results/triage.h"

enum { SOLVER_MILLISECONDS = 5000, HEAP_FILLING = 85 };

const char *replay_result_name(ReplayResult result) {
  static const char *const names[] = {
      [REPLAY_NO_LONGER_FIRES] = "no-longer-fires",
      [REPLAY_NOW_RIGHT] = "now-right",
      [REPLAY_UNDECIDED] = "undecided",
      [REPLAY_OTHER_FAULT] = "other-fault",
      [REPLAY_STILL_FAILS] = "still-fails",
  };
  return names[result];
}

// A tracking rule and a cycle of patterns are no step's name, so for them any rewrite counts.
static bool has_fired(const RewriteResult *result, const Counterexample *example) {
  if (!*example->root_op || example->kind == FAULT_NO_CONVERGENCE)
    return result->fired;
  for (unsigned index = 0; index < result->steps->len; index++)
    if (strcmp(g_array_index(result->steps, FiredStep, index).name, example->pattern) == 0)
      return true;
  return false;
}

static ReplayResult classify(const RewriteResult *result, const Counterexample *example) {
  Verdict verdict = result->outcome.verdict;
  if (verdict == VERDICT_REFUTED) {
    FindingId id = finding_id(result->pattern, result->outcome.kind, result->root_op);
    return strcmp(id.text, finding_id(example->pattern, example->kind, example->root_op).text)
               ? REPLAY_OTHER_FAULT
               : REPLAY_STILL_FAILS;
  }
  // A fault that shows without any semantics is gone even if the ops have none.
  bool needs_meaning = example->kind <= FAULT_NEW_POISON || example->kind == FAULT_WRONG_HANDLE;
  if (needs_meaning && (verdict == VERDICT_UNSUPPORTED || verdict == VERDICT_VACUOUS))
    return REPLAY_UNDECIDED;
  return has_fired(result, example) ? REPLAY_NOW_RIGHT : REPLAY_NO_LONGER_FIRES;
}

typedef struct {
  ReplayResult result;
  char *message;
} News;

static void hear(News *news, ReplayResult result, char *message) {
  if (!news->message || result > news->result) {
    g_free(news->message);
    *news = (News){result, message};
  } else {
    g_free(message);
  }
}

static char *tell(const RewriteResult *result, ReplayResult kind) {
  const Outcome *outcome = &result->outcome;
  if (kind == REPLAY_OTHER_FAULT)
    return g_strdup_printf("%s in %s", fault_name(outcome->kind), result->pattern);
  if (kind == REPLAY_NOW_RIGHT)
    return g_strdup(verdict_name(outcome->verdict));
  return g_strdup(kind != REPLAY_NO_LONGER_FIRES && outcome->message ? outcome->message : "");
}

static void replay_variant(const json_t *variant, const ReplayOptions *options, News *news) {
  g_auto(Counterexample) example = counterexample_from_json(variant);
  const char *tool = field_text(example.recipe, "tool");
  if (tool && !options->runs_tools) {
    hear(news, REPLAY_UNDECIDED, g_strdup_printf("pass --run-tools to let it run `%s`", tool));
    return;
  }
  g_autoptr(GError) error = NULL;
  g_auto(Repeater) repeater = {0};
  g_autoptr(GPtrArray) results = NULL;
  if (repeater_start(&repeater, options->session, options->catalogue, example.recipe, &example,
                     &error)) {
    repeater.solver_milliseconds = SOLVER_MILLISECONDS;
    repeater.hang_milliseconds = example.kind == FAULT_HANG ? REPEAT_HANG_MILLISECONDS : 0;
    results = repeater_run_text(&repeater, example.program, example.witness, &error);
  }
  if (!results || results->len == 0)
    hear(news, REPLAY_UNDECIDED, g_strdup(error ? error->message : "the program has no function"));
  for (unsigned index = 0; results && index < results->len; index++) {
    ReplayResult result = classify(results->pdata[index], &example);
    hear(news, result, tell(results->pdata[index], result));
  }
}

// Whether a read of stale memory crashes depends on what the process did before, and a new process
// has mostly zeros there. So a crash gets a second try, in a context whose memory is filled.
static void retry_on_used_heap(const json_t *variant, const ReplayOptions *options, News *news) {
  mallopt(M_PERTURB, HEAP_FILLING);
  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  News second = {REPLAY_UNDECIDED};
  replay_variant(variant, &(ReplayOptions){session, catalogue, options->runs_tools}, &second);
  mallopt(M_PERTURB, 0);
  if (second.result == REPLAY_STILL_FAILS)
    hear(news, second.result, g_steal_pointer(&second.message));
  g_free(second.message);
}

// What people have set aside as a duplicate or as ignored stays so.
static const char *next_status(const char *status, ReplayResult result) {
  if (strcmp(status, "fixed") == 0)
    return result == REPLAY_STILL_FAILS ? "new" : status;
  bool is_aside = strcmp(status, "duplicate") == 0 || strcmp(status, "ignored") == 0;
  return result <= REPLAY_NOW_RIGHT && !is_aside ? "fixed" : status;
}

// A campaign that is stopped leaves its last findings as it met them.
static bool reduce_if_raw(Database *database, const json_t *finding, const ReplayOptions *options,
                          GError **error) {
  g_auto(Counterexample) example = counterexample_from_json(finding);
  if (example.form || (field_text(example.recipe, "tool") && !options->runs_tools))
    return true;
  triage_refine(&example, options->session, options->catalogue, NULL);
  return !example.form ||
         finding_add_variant(database, field_text(finding, "campaign"), &example, error);
}

json_t *replay_finding(Database *database, const json_t *finding, const ReplayOptions *options,
                       GError **error) {
  News news = {REPLAY_UNDECIDED};
  const json_t *variants = field_value(finding, "variants");
  for (size_t index = 0; index < json_array_size(variants) && news.result != REPLAY_STILL_FAILS;
       index++) {
    replay_variant(json_array_get(variants, index), options, &news);
    if (news.result != REPLAY_STILL_FAILS &&
        fault_from_name(field_text(finding, "kind")) == FAULT_CRASH)
      retry_on_used_heap(json_array_get(variants, index), options, &news);
  }
  g_autofree char *message = news.message;
  if (options->records && news.result == REPLAY_STILL_FAILS &&
      !reduce_if_raw(database, finding, options, error))
    return NULL;
  const char *was = field_text(finding, "status"), *name = replay_result_name(news.result);
  const char *status = options->records ? next_status(was, news.result) : was;
  g_autofree char *note = g_strdup_printf("%s on MLIR %s", name, ASSAY_MLIR_VERSION);
  if (strcmp(status, was) != 0 &&
      !life_add_event(database, field_text(finding, "id"),
                      &(Event){status, .note = note, .author = "replay"}, error))
    return NULL;
  return json_pack("{s:s, s:s, s:s, s:s, s:s, s:o, s:s, s:s}", "id", field_text(finding, "id"),
                   "kind", field_text(finding, "kind"), "pattern", field_text(finding, "pattern"),
                   "root_op", field_text(finding, "root_op"), "result", name, "message",
                   text_to_json(message), "status", status, "was", was);
}
