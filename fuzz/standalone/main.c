// A plain libFuzzer program, for services such as ClusterFuzzLite that bring their own supervisor.
// It takes libFuzzer's flags, and aborts on a finding as they expect. Our own settings come from
// the environment, since those services pass no arguments of ours; docs/clusters.md lists them.
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/engine.h"
#include "fuzz/input.h"
#include "fuzz/suspect.h"
#include "results/describe.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerRunDriver(int *count, char ***arguments, int (*run)(const uint8_t *, size_t));

// A context never frees an attribute, so everything is made anew after this many cases.
enum { CASES_A_CONTEXT = 200000 };

static struct {
  Session *session;
  Catalogue *catalogue;
  Plan *plan;
  Board *board;
  Shift shift;
  WorkerOptions options;
  Worker *worker;
  const Entry *last_read;
} state;

G_NORETURN static void fail(const GError *error) {
  fprintf(stderr, "mlir-assay-fuzzer: error: %s\n", error->message);
  _Exit(2);
}

static char **read_list(const char *variable, const char *separator) {
  return g_strsplit(g_getenv(variable) ? g_getenv(variable) : "", separator, -1);
}

static void start(void) {
  GError *error = NULL;
  state.session = session_new();
  state.catalogue = catalogue_new(state.session);
  g_auto(GStrv) plugins = read_list("MLIR_ASSAY_LOAD", G_SEARCHPATH_SEPARATOR_S);
  for (char **plugin = plugins; *plugin; plugin++)
    if (!catalogue_load(state.catalogue, *plugin, &error))
      fail(error);
  Recipe recipe = {.patterns = (char *)g_getenv("MLIR_ASSAY_PATTERNS")};
  if (!(state.plan = plan_new(state.session, state.catalogue, &(PlanOptions){&recipe}, &error)))
    fail(error);

  state.shift =
      (Shift){g_array_new(false, false, sizeof(Assignment)), 0, INT64_MAX, CASES_A_CONTEXT};
  for (unsigned i = 0; i < state.plan->targets->len; i++)
    g_array_append_vals(state.shift.assignments,
                        &(Assignment){plan_target(state.plan, i), NULL, true, 1}, 1);
  state.options = (WorkerOptions){
      state.plan, .examiner = {state.plan, ledger_new(&(LedgerOptions){state.plan}, NULL)}};
  state.board = board_new();
  state.last_read = NULL;
  engine_set_worker(state.worker = worker_new(&state.options, &state.shift, state.board, NULL));
}

static void stop(void) {
  worker_free(state.worker);
  board_free(state.board);
  ledger_free(state.options.examiner.ledger);
  g_array_unref(state.shift.assignments);
  plan_free(state.plan);
  catalogue_free(state.catalogue);
  session_free(state.session);
}

static void abort_unless_known(const Entry *suspect) {
  g_auto(GStrv) known = read_list("MLIR_ASSAY_KNOWN", ",");
  if (g_strv_contains((const char *const *)known, suspect->key))
    return;
  g_auto(Counterexample) example = suspect_read(suspect);
  json_auto_t *object = counterexample_to_json(&example);
  g_autofree char *title = describe_title(object);
  g_autoptr(GString) text = g_string_new(NULL);
  describe_variant(text, object, false);
  fprintf(stderr, "\n== %s  %s\n%s\n", suspect->key, title, text->str);
  abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  if (worker_is_done(state.worker)) {
    stop();
    start();
  }
  bool is_useful = worker_run(state.worker, bytes, size);
  for (const Entry *entry; (entry = board_next(state.board, state.last_read));
       state.last_read = entry)
    if (entry->kind == ENTRY_SUSPECT)
      abort_unless_known(entry);
  return is_useful ? 0 : -1;
}

int main(int count, char **arguments) {
  start();
  return LLVMFuzzerRunDriver(&count, &arguments, LLVMFuzzerTestOneInput);
}
