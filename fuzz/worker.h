// The two halves of the fuzz target: making the next input, and running one.
#pragma once

#include "fuzz/examiner.h"
#include "fuzz/memos.h"
#include "fuzz/repeats.h"
#include "fuzz/schedule.h"

typedef struct {
  const Plan *plan;
  const Census *census; // may be null
  ExaminerOptions examiner;
  double solver_share; // of the time; 0 keeps Z3 out
  bool is_repeatable;  // time is reckoned from the work done, so that a seed repeats exactly
  Repeats *repeats;    // the campaign's; if null, the worker remembers only its own cases
  Memos *memos;        // the campaign's; if null, the whole corpus is run
  uint64_t earlier_cases, earlier_invalid; // of the campaign's other shifts
} WorkerOptions;

// What a case and a call of the solver count for when time is reckoned.
enum { NOMINAL_CASE_MICROSECONDS = 200, NOMINAL_SOLVER_MICROSECONDS = 20000 };

// How many mutations in a row libFuzzer should make of a member of its corpus.
enum { VISIT_CASES = 48 };

typedef struct Worker Worker;

// All four must outlive it. The channel may be null.
Worker *worker_new(const WorkerOptions *options, const Shift *shift, Board *board,
                   Channel *channel);
void worker_free(Worker *worker);

// Replaces one of libFuzzer's inputs by the next to run, and returns its size. libFuzzer's first
// `seed` decides all the mutations.
size_t worker_mutate(Worker *worker, uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

// Returns false if the input is of no use: its program is not valid, or was rejected.
bool worker_run(Worker *worker, const uint8_t *bytes, size_t size);

bool worker_is_done(const Worker *worker);
