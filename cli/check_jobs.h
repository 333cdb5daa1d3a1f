// The work of `check`, cut into jobs of one chunk and one rewrite. Each runs in a child process.
#pragma once

#include "cli/check_report.h"
#include "verify/rewrite.h"

typedef struct {
  Session *session;
  Catalogue *catalogue;
  Rewriter *rewriter; // the one on the command line; null for a pair or for lit tests
  Recipe recipe;      // whose tracking policy and such hold for lit tests too
  RewriteOptions options;
  CheckerOptions checking;
  unsigned hang_milliseconds;
  bool splits;
  GArray *jobs;
  GPtrArray *sources, *names, *runs; // what the jobs point into
} CheckPlan;

void check_plan_begin(CheckPlan *plan);
void check_plan_clear(CheckPlan *plan); // of what it added, and not the session or rewriter
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CheckPlan, check_plan_clear)

bool check_plan_add_pair(CheckPlan *plan, const char *before, const char *after, GError **error);

// Adds a file, or each .mlir file under a folder. With no rewriter, their RUN lines are followed.
bool check_plan_add_path(CheckPlan *plan, const char *path, GError **error);

// Runs up to `parallel` jobs at once, and reports them in order.
void check_plan_run(CheckPlan *plan, unsigned parallel, CheckReport *report);
