// What the files behind verify/rewrite.h share: a rewriter's parts, and the state of one run.
#pragma once

#include "core/functions.h"
#include "patterns/catalogue.h"
#include "verify/rewrite.h"

// What one list of names comes to.
typedef struct {
  Selection *selection;
  GArray *later; // of Stage: cse, licm and passes, to follow the patterns
  bool has_greedy_stage, has_passes;
} Chosen;

struct Rewriter {
  Session *session;
  Catalogue *catalogue;
  Recipe recipe;
  Driver *driver;
  GHashTable *by_names; // of Chosen
  GPtrArray *chosen;    // the same; the recipe's own patterns are the first
  MlirOperation script; // null if it is in the payload
  MlirPassManager pipeline;
  char **tool;
  struct ToolServer *server; // may be null
  char *last_input;          // that the tool got through, and what it printed
  GString *last_output;
  MlirOperation other; // of a pair
};

// One function during a run.
typedef struct {
  RewriteResult *result;
  MlirOperation op; // as it was at the start
  int64_t solver_microseconds_left;
  bool is_skipped;     // it is no part of this run
  bool is_behind;      // its latest steps have had no pair yet
  bool is_final;       // nothing can change its result
  unsigned blur_start; // if the faulty pair covers several steps, one more than the first's index
} Entry;

typedef struct RewriteRun RewriteRun;
struct RewriteRun {
  Rewriter *rewriter;
  const RewriteOptions *options;
  MlirOperation module;
  GArray *entries;
  GHashTable *by_name;    // null if there is one function
  Entry *only;            // if the driver is on one function
  unsigned first_step;    // steps before this one are not judged
  MlirOperation original; // a copy of the module, to run again and look closer; may be null
  // Each may be null. `begins` hears which function the driver is set on, if it takes them singly,
  // and `reports` of each result when it is first refuted and when it is final.
  void (*begins)(RewriteRun *run, const Entry *entry);
  void (*reports)(RewriteRun *run, const Entry *entry);
  void *data;
};

static inline Entry *rewrite_entry(const RewriteRun *run, unsigned index) {
  return &g_array_index(run->entries, Entry, index);
}

static inline unsigned rewrite_index(const RewriteRun *run, const Entry *entry) {
  return (unsigned)(entry - rewrite_entry(run, 0));
}

// rewrite_judge.c
void rewrite_begin(RewriteRun *run, Rewriter *rewriter, MlirOperation module,
                   const RewriteOptions *options);
void rewrite_clear(RewriteRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RewriteRun, rewrite_clear)
GPtrArray *rewrite_take_results(RewriteRun *run);
Entry *rewrite_find(const RewriteRun *run, const char *name);
bool rewrite_judge_step(const Step *step, void *data); // an observer's `step`, on a RewriteRun
void rewrite_finish(RewriteRun *run, Entry *entry);
// Gives a function an outcome that no comparison gave, unless it has a worse one, and finishes it.
void rewrite_conclude(RewriteRun *run, Entry *entry, FaultKind kind, const char *pattern,
                      const char *root, char *message);

// rewrite.c
bool rewriter_takes_functions_singly(const Rewriter *rewriter);
bool rewrite_execute(RewriteRun *run, GError **error);

// rewrite_tool.c
bool rewrite_tool(RewriteRun *run, GError **error);
void rewrite_forget_tool(Rewriter *rewriter);
void rewrite_pair(RewriteRun *run);

// rewrite_result.c: all of a result but its function's name, for a child to send to its parent.
RewriteResult *rewrite_result_new(char *function);
json_t *rewrite_result_pack(const RewriteResult *result);
void rewrite_result_unpack(RewriteResult *result, const json_t *object);
