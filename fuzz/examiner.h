// Runs one program through a rewriter and the checker in a child process, and puts on the board
// what happened. Fuzzing and enumeration share it.
#pragma once

#include "fuzz/feedback.h"
#include "fuzz/ledger.h"
#include "fuzz/plan.h"

typedef struct {
  const Plan *plan;
  Ledger *ledger;
  unsigned hang_milliseconds;
  const char *dump_directory; // for Z3's queries; may be null
} ExaminerOptions;

typedef struct {
  ExaminerOptions options;
  Board *board;
  Channel *channel; // may be null
  Checker *checker;
  Tally *tally;
  Feedback *feedback; // null, unless the caller sets it

  unsigned patience, solver_milliseconds; // for a step of MLIR, and for the case at hand

  // The pattern that succeeded last, and what it created.
  const Entry *last_pattern;
  uint32_t last_signature;
} Examiner;

typedef struct {
  const Target *target;
  const Program *program;
  bool is_generated; // so it is our fault if it does not verify
  const char *root;  // the op in focus; may be null
  uint64_t seed, order_seed, veto_seed;
  Effort effort;
  unsigned solver_milliseconds;
  bool is_trusted; // it is all but sure to be valid, so it is verified only if something is amiss
  bool is_repeat;  // it has been counted as fired or checked before
} Case;

void examiner_start(Examiner *examiner, const ExaminerOptions *options, Board *board,
                    Channel *channel);
void examiner_end(Examiner *examiner);

// Call it before writing each program: it restarts the clock for hangs.
void examiner_prepare(Examiner *examiner, const Target *target);

// Restarts it with more time than a case has.
void examiner_allow(Examiner *examiner, unsigned extra_milliseconds);

// Returns the RewriteResult of each function, or null if the program was invalid or rejected.
GPtrArray *examiner_run(Examiner *examiner, const Case *job);

// Has MLIR alone parse, verify, rewrite and verify a case that was run and found right.
void examiner_run_unchecked(Examiner *examiner, const Case *job);

// The parts of examiner_run, for a caller that rewrites many cases at once. The first counts the
// case and returns its module, or null if it is not valid.
MlirOperation examiner_admit(Examiner *examiner, const Case *job, const char *text);
void examiner_count_rejection(Examiner *examiner, const Case *job, const char *message);
void examiner_count_result(Examiner *examiner, const Case *job, const RewriteResult *result);

// Gives the solver a case that has been run, and counts only what that adds. Returns as above.
GPtrArray *examiner_solve(Examiner *examiner, const Case *job, unsigned milliseconds);

// The worst verdict on the steps of one pattern in such results; `unchanged` if it did not fire.
Verdict examiner_verdict_of(const GPtrArray *results, const char *pattern);
