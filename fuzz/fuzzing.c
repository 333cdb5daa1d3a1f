// Every worker is a fork of the supervisor, which has the dialects loaded and the patterns built,
// and never runs one itself.
#include "fuzz/fuzzing.h"

#include "fuzz/engine.h"
#include "fuzz/pages.h"
#include "fuzz/rejections.h"
#include "fuzz/tool_shift.h"

// What starting a worker and replaying its corpus costs, for charging the target that crashed one.
enum { RESTART_MICROSECONDS = 200000 };
enum { ENOUGH_REJECTIONS = 20000 };

typedef struct {
  const FuzzingOptions *options;
  Supervisor *supervisor;
  WorkerOptions worker;
  Store *store;
  Schedule *schedule;
  uint64_t cases_given; // those run, and those that running shifts may still run
  double next_save;
} Fuzzing;

typedef struct {
  Fuzzing *fuzzing;
  Shift shift;
} Duty;

static bool is_tool(const Fuzzing *fuzzing) { return plan_is_for_tool(fuzzing->worker.plan); }

static void work(Board *board, Channel *channel, void *data) {
  Duty *duty = data;
  (is_tool(duty->fuzzing) ? tool_run_shift : engine_run_shift)(&duty->fuzzing->worker, &duty->shift,
                                                               board, channel);
}

static void finish(const Board *board, const Isolated *end, void *data) {
  g_autofree Duty *duty = data;
  Fuzzing *fuzzing = duty->fuzzing;
  int64_t lost = end->end == ISOLATE_RETURNED ? 0 : RESTART_MICROSECONDS;
  if (end->end == ISOLATE_TIMED_OUT)
    lost += 4000 * (int64_t)ledger_patience(fuzzing->supervisor->ledger);
  supervisor_absorb(fuzzing->supervisor, board, end);
  fuzzing->cases_given -= duty->shift.cases - MAX(1, board->counts[COUNT_CASES]);
  schedule_settle(fuzzing->schedule, &duty->shift, board, lost);
}

// The time that the whole campaign has, over all workers.
static int64_t horizon_microseconds(const Fuzzing *fuzzing) {
  const FuzzingOptions *options = fuzzing->options;
  unsigned workers = pool_slots(fuzzing->supervisor->pool);
  double horizon = options->runs      ? (double)options->runs * NOMINAL_CASE_MICROSECONDS
                   : options->seconds ? options->seconds * workers * G_USEC_PER_SEC
                                      : (double)G_TIME_SPAN_DAY;
  return (int64_t)MIN(horizon, 1e18);
}

static void start_shift(Fuzzing *fuzzing) {
  const FuzzingOptions *options = fuzzing->options;
  Pool *pool = fuzzing->supervisor->pool;
  unsigned workers = pool_slots(pool);
  Duty *duty = g_new(Duty, 1);
  *duty = (Duty){fuzzing, schedule_next(fuzzing->schedule, workers, horizon_microseconds(fuzzing))};
  Shift *shift = &duty->shift;
  shift->cases = options->runs ? MIN(options->runs - fuzzing->cases_given,
                                     (uint64_t)shift->microseconds / NOMINAL_CASE_MICROSECONDS * 2)
                               : UINT32_MAX;
  fuzzing->cases_given += shift->cases;
  double earned = options->solver_share * (double)schedule_microseconds(fuzzing->schedule);
  double unused = (earned - (double)pool_count(pool, COUNT_SOLVER_TIME)) / workers;
  shift->solver_credit = (int64_t)MIN(unused, options->solver_share * (double)shift->microseconds);
  fuzzing->worker.earlier_cases = pool_count(pool, COUNT_CASES);
  fuzzing->worker.earlier_invalid = pool_count(pool, COUNT_INVALID);
  pool_start(pool, &(Task){work, finish, duty, fuzzing->supervisor->options.limits});
}

static double fraction_done(const Fuzzing *fuzzing) {
  const FuzzingOptions *options = fuzzing->options;
  double cases = (double)pool_count(fuzzing->supervisor->pool, COUNT_CASES);
  return MAX(options->runs ? cases / (double)options->runs : -1,
             options->seconds ? supervisor_seconds(fuzzing->supervisor) / options->seconds : -1);
}

static bool has_cases_left(const Fuzzing *fuzzing) {
  return !fuzzing->options->runs || fuzzing->cases_given < fuzzing->options->runs;
}

static void save_corpus(Fuzzing *fuzzing) {
  GError **failure = &fuzzing->supervisor->failure;
  store_save(fuzzing->store, *failure ? NULL : failure);
  double now = supervisor_seconds(fuzzing->supervisor);
  fuzzing->next_save = now + CLAMP(now / 4, 5, 600);
}

static void run_shifts(Fuzzing *fuzzing) {
  Supervisor *supervisor = fuzzing->supervisor;
  while (!supervisor_must_stop(supervisor) && fraction_done(fuzzing) < 1 &&
         (has_cases_left(fuzzing) || pool_running(supervisor->pool))) {
    while (supervisor_has_room(supervisor) && has_cases_left(fuzzing))
      start_shift(fuzzing);
    supervisor_tick(supervisor, fraction_done(fuzzing));
    rejections_check(supervisor, is_tool(fuzzing) ? TOOL_FIRST_CASES : ENOUGH_REJECTIONS);
    if (supervisor_seconds(supervisor) >= fuzzing->next_save)
      save_corpus(fuzzing);
  }
  double seconds = fuzzing->options->seconds;
  supervisor_wind_down(supervisor, seconds ? CLAMP(seconds / 20, 2, 30) : 600);
  rejections_check(supervisor, 1);
  save_corpus(fuzzing);
}

static json_t *time_over_mlir(const Pool *pool) {
  uint64_t alone = pool_count(pool, COUNT_MLIR_TIME);
  return alone ? json_real((double)pool_count(pool, COUNT_SAMPLED_TIME) / (double)alone)
               : json_null();
}

json_t *fuzzing_run(const Plan *plan, const SupervisorOptions *common,
                    const FuzzingOptions *options, GError **error) {
  const CampaignSettings *settings = &common->settings;
  g_autofree char *name =
      settings->shard_count
          ? g_strdup_printf("inputs-%u-of-%u", settings->shard, settings->shard_count)
          : g_strdup("inputs");
  Store *store = store_open(options->corpus, name, error);
  g_autoptr(Supervisor) supervisor = store ? supervisor_new(plan, common, error) : NULL;
  if (!supervisor) {
    g_clear_pointer(&store, store_free);
    return NULL;
  }
  uint64_t seed = settings->seed + 0x9E3779B97F4A7C15U * settings->shard;
  // A plugin may be instrumented, and only a run shows libFuzzer an input's edges.
  Memos *memos = catalogue_has_plugins(plan->catalogue) ? NULL : memos_new();
  Fuzzing fuzzing = {.options = options,
                     .supervisor = supervisor,
                     .worker = {plan,
                                supervisor->census,
                                {plan, supervisor->ledger, common->limits.milliseconds},
                                options->solver_share,
                                options->runs > 0,
                                repeats_new(),
                                memos},
                     .store = store,
                     .schedule = schedule_new(plan, supervisor->census, store, seed),
                     .next_save = 2};
  unsigned inherited = store_count(store, NULL);
  if (!is_tool(&fuzzing) && horizon_microseconds(&fuzzing) >= G_USEC_PER_SEC)
    pages_enlarge_code();
  run_shifts(&fuzzing);
  json_t *summary = supervisor_conclude(
      supervisor,
      json_pack("{s:i, s:i, s:i, s:o, s:o}", "corpus_inputs_at_start", inherited, "corpus_inputs",
                store_count(store, NULL), "seed_functions", mutator_seed_count(plan->mutator),
                "never_changed", schedule_idle_targets(fuzzing.schedule), "time_over_mlir",
                time_over_mlir(supervisor->pool)));
  schedule_free(fuzzing.schedule);
  repeats_free(fuzzing.worker.repeats);
  g_clear_pointer(&memos, memos_free);
  store_free(store);
  if (supervisor->failure)
    g_propagate_error(error, g_steal_pointer(&supervisor->failure));
  return summary;
}
