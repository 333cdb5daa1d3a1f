// Packaged MLIR has no coverage instrumentation, so libFuzzer learns what a case did through its
// extra counters: which pattern fired on what shape of op and created what, or why it did not
// match and how far it got.
#pragma once

#include "fuzz/board.h"
#include "fuzz/plan.h"

typedef struct Feedback Feedback;

Feedback *feedback_new(void);
void feedback_free(Feedback *feedback);

// Starts a case. Features of different targets are distinct. `root` is the op in focus, or null
// for any.
void feedback_begin(Feedback *feedback, const Target *target, const char *root,
                    MlirOperation module);

// An attempt begins.
void feedback_watch(Feedback *feedback);

// `pattern` is the entry that counts the attempt's or step's pattern.
void feedback_attempt(Feedback *feedback, const Attempt *attempt, const Entry *pattern);
void feedback_step(Feedback *feedback, const FiredStep *step, const Entry *pattern);

// Near misses come last. A case in which nothing in focus fired has no others, except for
// how far a folder under test got.
typedef struct {
  const uint32_t *list;
  unsigned count, count_with_near_misses;
} Features;

// Ends a case. The list lasts until the next begins.
Features feedback_end(Feedback *feedback);

// Compared with this process's earlier cases.
typedef enum {
  MERIT_NONE,
  MERIT_SMALLER, // the smallest case with one of its features
  MERIT_NOVEL,   // the first
} Merit;

// Hands the features to libFuzzer. `size` is below 255.
Merit feedback_rate(Feedback *feedback, Features features, unsigned size, bool wants_near_misses);

// Stands for the set of ops that a pattern created and for how many it erased, and so for the
// branch that it took and for whether it matched a plain body or a longer one.
uint32_t feedback_signature(const Attempt *attempt);
