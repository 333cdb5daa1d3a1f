// What `fuzz` and `prove` have in common: one process that owns the database and the display, and
// has children do all that can crash.
#pragma once

#include "fuzz/ledger.h"

typedef struct {
  double seconds;
  double fraction; // of the whole; negative if there is no end
  uint64_t cases_checked;
  unsigned patterns_fired, patterns_total, findings, new_findings;
} Standing;

typedef struct {
  Database *database;
  CampaignSettings settings;
  unsigned jobs;                                          // 0 for all cores
  IsolateLimits limits;                                   // of a case
  void (*progress)(const Standing *standing, void *data); // many times a second
  void (*announce)(const Counterexample *example, Novelty novelty, void *data);
  void *data;
} SupervisorOptions;

typedef struct {
  SupervisorOptions options;
  char *campaign;
  Pool *pool;
  Census *census;
  Ledger *ledger;
  json_t *earlier; // the database's findings when the campaign began
  int64_t started;
  double next_record;
  double fraction; // as in Standing, at the last tick
  GError *failure; // the first thing that made it stop
} Supervisor;

Supervisor *supervisor_new(const Plan *plan, const SupervisorOptions *options, GError **error);
void supervisor_free(Supervisor *supervisor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Supervisor, supervisor_free)

double supervisor_seconds(const Supervisor *supervisor);

// After a signal or a failure.
bool supervisor_must_stop(const Supervisor *supervisor);

// Gives free slots to suspects, within their share of the time. Returns whether one is still free.
bool supervisor_has_room(Supervisor *supervisor);

// Takes in what a task that ran cases has reported.
void supervisor_absorb(Supervisor *supervisor, const Board *board, const Isolated *end);

// Waits a moment for the tasks, shows progress, and now and then writes to the database.
void supervisor_tick(Supervisor *supervisor, double fraction);

// Ends the tasks and records every suspect. Reductions get `grace` more seconds.
void supervisor_wind_down(Supervisor *supervisor, double grace);

// Records the end. Returns the totals as an object, with the fields of `extra`, which it releases.
json_t *supervisor_conclude(Supervisor *supervisor, json_t *extra);
