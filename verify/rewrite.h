// Rewrites a module by a recipe, has the checker judge every step, and gives one result for each
// function. Checking, fuzzing, proving, replaying and reducing all take this one path.
#pragma once

#include "verify/checker.h"
#include "verify/recipe.h"

typedef struct Catalogue Catalogue;

// In these two, strings are interned by GLib and last for ever.
typedef struct {
  StepKind kind;
  const char *name, *root;
  Verdict verdict; // VERDICT_UNCHANGED if it was not judged by itself
} FiredStep;

typedef struct {
  const char *pattern, *op, *reason;
} LostHandle;

typedef struct {
  char *function;  // its symbol, after those of the modules around it: `a::f`
  Outcome outcome; // of the worst step, with the `assumes` of all
  // The step that the outcome is about; null if it is proved or unchanged. For a wrong handle that
  // a tracking rule chose, `pattern` is the rule, `root_op` is "" and `step` names the rewrite.
  const char *pattern, *root_op, *step; // interned
  char *before, *after; // if refuted under `wants_witness`: the function around that step
  bool fired;           // something other than tidying changed the function
  bool compared;        // a step that fired was proved, refuted or run on a defined input
  bool rejected;        // a tool refused the function, or printed what cannot be read
  GArray *steps;        // of FiredStep, in order
  GArray *losses;       // of LostHandle
} RewriteResult;

void rewrite_result_free(RewriteResult *result);

// The fields of outcome_to_json, with `function`, `steps` and `lost_handles`, and as they apply
// `pattern`, `root_op`, `before` and `after`.
json_t *rewrite_result_to_json(const RewriteResult *result);

typedef enum { PHASE_REWRITING, PHASE_CHECKING } RewritePhase;

typedef struct {
  Checker *checker; // null to rewrite without judging, which gives no results
  Effort effort;
  unsigned solver_milliseconds; // for each function
  uint64_t seed;
  const InputHints *hints; // may be null
  // For many functions in one module, as a tool should get them: hints for each, in place of those.
  const InputHints *const *function_hints;
  unsigned tool_milliseconds; // for one start of a tool; 0 is the default
  const json_t *witness;      // may be null
  bool wants_witness;         // also keeps the texts, and blames a silent change with more care
  bool is_quiet;              // discard what an isolated run writes to standard error
  bool skips_tidying;         // do not judge dead code and constant merging
  const ReplacementLookup *lookup; // null for the plugins' own, if they have one

  // Each may be null. `observer.step` sees a step before it is judged, and returns false to leave
  // it unjudged and stop. `judged` sees the outcome of every step that has one. `phase` tells a
  // supervisor whether a crash from now on is MLIR's or our own.
  Observer observer;
  void (*judged)(const Step *step, const Outcome *outcome, void *data);
  void (*phase)(RewritePhase phase, void *data); // both get `observer.data`
} RewriteOptions;

typedef struct Rewriter Rewriter;

// Resolves names and parses scripts once. It copies the recipe; the session and the catalogue must
// outlive it. The catalogue may be null for a pipeline or a tool.
Rewriter *rewriter_new(Session *session, Catalogue *catalogue, const Recipe *recipe,
                       GError **error);
// A rewriter whose one step swaps each function for its namesake in `after`, which must outlive it.
Rewriter *rewriter_new_for_pair(Session *session, MlirOperation after);
void rewriter_free(Rewriter *rewriter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rewriter, rewriter_free)

// Changes the recipe's seeds for later runs. It takes microseconds.
void rewriter_set_seeds(Rewriter *rewriter, uint64_t order_seed, uint64_t veto_seed);
const Recipe *rewriter_recipe(const Rewriter *rewriter);

// Rewrites the module in place. Returns an array that owns a RewriteResult for each function with
// a body, or null with an error if a script, pass or tool failed. A function is left at its first
// wrong result, so after a refutation the module is fit only to destroy. A tool is started once for
// the whole module, and again on parts of it only if it fails.
GPtrArray *rewriter_run(Rewriter *rewriter, MlirOperation module, const RewriteOptions *options,
                        GError **error);

// The same in child processes, so the module is left as it was and the callbacks are not called.
// A crash or hang of MLIR is a refutation that costs one function; a crash of the checker is
// `unsupported`, and says so. `hang_milliseconds` is the CPU time for one step; 0 is the default.
GPtrArray *rewriter_run_isolated(Rewriter *rewriter, MlirOperation module,
                                 const RewriteOptions *options, unsigned hang_milliseconds,
                                 GError **error);

// Between these two, an outside tool starts faster, as it is kept loaded. The same process must
// call both. Meanwhile the tool's CPU time is not counted as a child's, and the third tells it.
void rewriter_hold_tool(Rewriter *rewriter);
void rewriter_release_tool(Rewriter *rewriter);
double rewriter_held_milliseconds(const Rewriter *rewriter);
enum { REWRITER_HOLDING_MILLISECONDS = 3000 }; // the longest that the first takes
