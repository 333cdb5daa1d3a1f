// Deals out a campaign's time in shifts. A shift is one worker's life: it fuzzes a few targets,
// from their corpora, for at most some seconds. That keeps memory flat and makes a restart cheap.
#pragma once

#include "fuzz/census.h"
#include "fuzz/store.h"

// A pattern that has fired less often than this is rare.
enum { RARE_FIRINGS = 64 };

typedef struct {
  const Target *target;
  GPtrArray *inputs; // of GBytes, to replay first
  bool is_starving;  // it has hardly fired, so near misses count as progress
  double weight;
} Assignment;

typedef struct {
  GArray *assignments;
  uint32_t seed;
  int64_t microseconds;
  uint64_t cases;        // at most
  int64_t solver_credit; // microseconds that earlier shifts left unused, or overdrew
} Shift;

typedef struct Schedule Schedule;

Schedule *schedule_new(const Plan *plan, const Census *census, Store *store, uint64_t seed);
void schedule_free(Schedule *schedule);

// `horizon` is the workers' time that the whole campaign has, in microseconds.
Shift schedule_next(Schedule *schedule, unsigned workers, int64_t horizon);

// Charges the targets for the shift, updates their corpora, and frees it. If the worker died,
// `lost_microseconds` is what that cost.
void schedule_settle(Schedule *schedule, Shift *shift, const Board *board,
                     int64_t lost_microseconds);

// The workers' time so far, by their own clocks.
int64_t schedule_microseconds(const Schedule *schedule);

// The names of the passes, scripts and tools that never changed a program.
json_t *schedule_idle_targets(const Schedule *schedule);
