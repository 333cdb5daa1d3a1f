// What `check` prints, and the status that it ends with.
#pragma once

#include "cli/command.h"
#include "verify/outcome.h"

typedef struct {
  gboolean as_json;
  gboolean is_verbose; // show every step, and every lost handle
  bool is_suite;       // a chunk that cannot be checked is a gap, and not bad input
  unsigned verdicts[VERDICT_REFUTED + 1];
  unsigned failures, rejections;
  char *first_rejection;
} CheckReport;

typedef struct {
  const char *file;
  unsigned line;
} CheckPlace;

// Takes rewrite_result_to_json's object, with `file`, `line` and perhaps `run` added.
void check_report_function(CheckReport *report, json_t *result);

// A chunk that gave no verdicts. A diagnostic has its own place.
void check_report_failure(CheckReport *report, CheckPlace place, const char *message,
                          bool is_diagnostic);

// Prints the summary.
Status check_report_finish(CheckReport *report);
