// A finding is written the moment that it is confirmed. Counts are written at growing intervals,
// so a kill loses only the latest of those.
#include "fuzz/supervisor.h"

#include "core/error.h"
#include "results/news.h"

// Each kind of task has its own share of the workers' time, so none can starve another. Confirming
// has no limit, as nothing is recorded without it.
static const double shares[TRIAGE_KINDS] = {
    [TRIAGE_NAME] = 0.4, [TRIAGE_REDUCE] = 0.2, [TRIAGE_VARY] = 0.03};

// When the time that is left is just enough for the reductions that wait, they may have this share.
static const double CLOSING_SHARE = 0.75;

// How long tasks get to end by themselves, and suspects to be confirmed, after a signal.
static const double STOPPING_SECONDS = 1, CONFIRMING_SECONDS = 10;

// How long a task that began in time may run on.
static const double OVERTIME_SECONDS = 5;

Supervisor *supervisor_new(const Plan *plan, const SupervisorOptions *options, GError **error) {
  g_autoptr(Supervisor) supervisor = g_new0(Supervisor, 1);
  supervisor->options = *options;
  supervisor->pool = pool_new(options->jobs);
  supervisor->census = census_new(plan);
  supervisor->started = g_get_monotonic_time();
  supervisor->next_record = 1;
  supervisor->campaign = campaign_begin(options->database, &options->settings, error);
  if (supervisor->campaign && (supervisor->earlier = news_begin(options->database, error)))
    supervisor->ledger = ledger_new(&(LedgerOptions){plan, supervisor->census, options->database,
                                                     supervisor->campaign, options->limits,
                                                     options->announce, options->data},
                                    error);
  return supervisor->ledger ? g_steal_pointer(&supervisor) : NULL;
}

void supervisor_free(Supervisor *supervisor) {
  pool_free(supervisor->pool);
  g_clear_pointer(&supervisor->ledger, ledger_free);
  census_free(supervisor->census);
  json_decref(supervisor->earlier);
  g_free(supervisor->campaign);
  g_clear_error(&supervisor->failure);
  g_free(supervisor);
}

double supervisor_seconds(const Supervisor *supervisor) {
  return (double)(g_get_monotonic_time() - supervisor->started) / G_USEC_PER_SEC;
}

bool supervisor_must_stop(const Supervisor *supervisor) {
  return pool_interrupted() || supervisor->failure || ledger_has_failed(supervisor->ledger);
}

static bool start_triage(Supervisor *supervisor, TriageKind lowest) {
  return pool_running(supervisor->pool) < pool_slots(supervisor->pool) &&
         ledger_start_triage(supervisor->ledger, supervisor->pool, lowest);
}

static bool is_within_share(const Supervisor *supervisor, TriageKind kind) {
  double so_far = supervisor_seconds(supervisor) * pool_slots(supervisor->pool);
  double fraction = supervisor->fraction;
  bool is_closing =
      kind == TRIAGE_REDUCE && fraction > 0 &&
      ledger_backlog_seconds(supervisor->ledger) >= so_far * (1 - fraction) / fraction;
  return ledger_triage_seconds(supervisor->ledger, kind) <
         so_far * (is_closing ? CLOSING_SHARE : shares[kind]);
}

bool supervisor_has_room(Supervisor *supervisor) {
  TriageKind lowest = TRIAGE_CONFIRM;
  while (lowest < TRIAGE_VARY && is_within_share(supervisor, lowest + 1))
    lowest++;
  while (start_triage(supervisor, lowest))
    lowest = TRIAGE_CONFIRM;
  return pool_running(supervisor->pool) < pool_slots(supervisor->pool);
}

// A worker that cannot even begin would be started again for ever.
void supervisor_absorb(Supervisor *supervisor, const Board *board, const Isolated *end) {
  bool is_stillborn = end->end != ISOLATE_RETURNED && end->signal != SIGKILL &&
                      board->activity == ACTIVITY_IDLE && !board->counts[COUNT_CASES];
  if (is_stillborn && !supervisor->failure) {
    g_autofree char *how = isolated_describe(end);
    g_set_error(&supervisor->failure, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT,
                "a worker ended before its first case: %s", how);
  }
  census_absorb(supervisor->census, board);
  ledger_absorb(supervisor->ledger, board, end);
}

static CampaignTotals totals_now(const Supervisor *supervisor) {
  return (CampaignTotals){.seconds = supervisor_seconds(supervisor),
                          .cpu_seconds = pool_cpu_seconds(),
                          .cases = pool_count(supervisor->pool, COUNT_CASES),
                          .cases_checked = pool_count(supervisor->pool, COUNT_CHECKED),
                          .patterns_fired = census_patterns_fired(supervisor->census),
                          .patterns_total = census_patterns_total(supervisor->census)};
}

static void record(Supervisor *supervisor, const CampaignTotals *totals) {
  Database *database = supervisor->options.database;
  g_autoptr(GError) error = NULL;
  if (database_begin(database, &error)) {
    bool succeeded = ledger_record(supervisor->ledger, &error) &&
                     census_record(supervisor->census, database, supervisor->campaign, &error) &&
                     campaign_update(database, supervisor->campaign, totals, &error);
    database_end(database, succeeded, error ? NULL : &error);
  }
  if (!supervisor->failure)
    supervisor->failure = g_steal_pointer(&error);
  supervisor->next_record = totals->seconds + CLAMP(totals->seconds / 20, 1, 60);
}

void supervisor_tick(Supervisor *supervisor, double fraction) {
  supervisor->fraction = fraction;
  pool_wait(supervisor->pool);
  CampaignTotals totals = totals_now(supervisor);
  Standing standing = {totals.seconds,
                       fraction,
                       totals.cases_checked,
                       totals.patterns_fired,
                       totals.patterns_total,
                       ledger_count(supervisor->ledger, false),
                       ledger_count(supervisor->ledger, true)};
  supervisor->options.progress(&standing, supervisor->options.data);
  if (totals.seconds >= supervisor->next_record)
    record(supervisor, &totals);
}

void supervisor_wind_down(Supervisor *supervisor, double grace) {
  double start = supervisor_seconds(supervisor), stopped = -1;
  pool_ask_to_stop(supervisor->pool);
  for (bool killed = false;;) {
    double now = supervisor_seconds(supervisor);
    if (stopped < 0 && (supervisor_must_stop(supervisor) || now > start + grace + OVERTIME_SECONDS))
      stopped = now;
    if (stopped >= 0 && now > stopped + (killed ? CONFIRMING_SECONDS : STOPPING_SECONDS)) {
      pool_kill(supervisor->pool);
      if (killed)
        return;
      killed = true;
    }
    bool has_time = stopped < 0 && now < start + grace;
    if (!has_time)
      ledger_hurry(supervisor->ledger);
    while (start_triage(supervisor, has_time ? TRIAGE_REDUCE : TRIAGE_CONFIRM))
      ;
    if (!pool_running(supervisor->pool))
      return;
    supervisor_tick(supervisor, 1);
  }
}

json_t *supervisor_conclude(Supervisor *supervisor, json_t *extra) {
  CampaignTotals totals = totals_now(supervisor);
  json_t *summary = json_pack(
      "{s:s, s:I, s:i, s:f, s:f, s:i, s:i, s:i, s:b}", "campaign", supervisor->campaign, "seed",
      (json_int_t)supervisor->options.settings.seed, "jobs", pool_slots(supervisor->pool),
      "seconds", totals.seconds, "cpu_seconds", totals.cpu_seconds, "patterns_fired",
      totals.patterns_fired, "patterns_total", totals.patterns_total, "new_findings",
      ledger_count(supervisor->ledger, true), "interrupted", pool_interrupted());
  for (CountKind kind = 0; count_name(kind); kind++)
    json_object_set_new(summary, count_name(kind),
                        json_integer((json_int_t)pool_count(supervisor->pool, kind)));
  json_object_update_new(summary, extra);
  json_object_set_new(summary, "findings", ledger_to_json(supervisor->ledger));
  record(supervisor, &totals); // the labels depend on which campaign hit a finding last
  news_label(supervisor->options.database, supervisor->earlier, summary,
             supervisor->failure ? NULL : &supervisor->failure);
  census_describe(supervisor->census, summary);
  totals.details = summary;
  totals.finished = !supervisor->failure;
  record(supervisor, &totals);
  return summary;
}
