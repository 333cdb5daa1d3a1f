// Reruns a finding's stored cases on this build, and moves it on in its life cycle.
#pragma once

#include "results/database.h"
#include "verify/rewrite.h"

// From the best news to the worst: a finding's result is the worst of its variants'.
typedef enum {
  REPLAY_NO_LONGER_FIRES,
  REPLAY_NOW_RIGHT,
  REPLAY_UNDECIDED,   // it could not be run or judged here
  REPLAY_OTHER_FAULT, // another fault came first
  REPLAY_STILL_FAILS,
} ReplayResult;

const char *replay_result_name(ReplayResult result);

typedef struct {
  Session *session;
  Catalogue *catalogue;
  bool runs_tools; // a recipe may name a program, and a database may come from anyone
  bool records;    // mark it fixed, reopen it, or reduce it if that was never done
} ReplayOptions;

// `finding` is from query_finding. Returns an object with `id`, `kind`, `pattern`, `root_op`,
// `result`, `message`, the `status` that it has afterwards, and the one that it `was`.
json_t *replay_finding(Database *database, const json_t *finding, const ReplayOptions *options,
                       GError **error);
