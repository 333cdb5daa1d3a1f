// What a campaign fuzzes, cut into targets. A target is one way of rewriting with the patterns
// that share a root op; it has a corpus of its own, and is what the schedule gives time to.
#pragma once

#include "corpus/generator.h"
#include "corpus/mutator.h"
#include "patterns/catalogue.h"
#include "verify/rewrite.h"

typedef struct {
  char *name; // the same in every campaign
  unsigned index;
  Rewriter *rewriter;
  GPtrArray *patterns; // interned names; empty if it is there for a folder, a script or a tool
  GPtrArray *sources;  // the PatternInfo of each; null for a folder or a tool
  GArray *roots;       // of unsigned, indices of the generator's ops; likelier ones are repeated
  GArray *partners;    // likewise: the ops that the patterns' names hint at
  GArray *seeds;       // of unsigned: the user's functions that hold a root
  const char *root;    // interned, if all its patterns have this one root op
  const char *subject; // of a tool that is to be proved: its root ops, in words; interned
  MlirOperation rule;  // of a single pattern: its pdl.pattern, or null
  bool is_guess;       // of a single folder: it comes with a set, and the op may have none
  bool is_alone;       // it applies one pattern, once, and nothing else
  bool has_folder;     // its root's folder is under test, so that folding is progress
  bool takes_control;
} Target;

typedef struct {
  Session *session;
  Catalogue *catalogue;
  Generator *generator;
  Mutator *mutator;
  GPtrArray *selections, *rewriters, *targets;
  GPtrArray *hunts;       // more targets, whose indices follow those; see plan_add_hunt
  GPtrArray *patterns;    // the interned names of all that the targets are meant to fire
  GPtrArray *unreachable; // of the others, whose root op neither the generator nor a seed has
  GHashTable *homes;      // from a pattern's name to the first Target that has it
  bool covers_folders;    // all of them, with the driver's tidying
} Plan;

typedef struct {
  const Recipe *recipe;        // one that names nothing to apply stands for the whole catalogue
  char *const *seed_paths;     // files and folders of .mlir tests, then null; may be null
  unsigned shard, shard_count; // from 0; a count of 0 or 1 takes everything
  bool takes_singly;       // a target for each pattern and folder, which applies just that, once
  char *const *tool_roots; // with that, the ops on which to prove a tool, then null
} PlanOptions;

// It loads and builds all that workers need, so that each starts warm from a fork.
Plan *plan_new(Session *session, Catalogue *catalogue, const PlanOptions *options, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

// The greedy driver folds and tidies whatever patterns it is given. A fault in such a step is not
// the concern of a campaign on other patterns, which must be able to come out clean.
bool plan_is_about(const Plan *plan, const char *step);

// Adds a target for one of a target's patterns alone, which no folder or other pattern can
// forestall, and whose neighbours follow from its own name. Null for a folder.
const Target *plan_add_hunt(const Plan *plan, const Target *home, unsigned pattern);

static inline const Target *plan_target(const Plan *plan, unsigned index) {
  unsigned count = plan->targets->len;
  return index < count ? plan->targets->pdata[index] : plan->hunts->pdata[index - count];
}

// An outside tool is its plan's only target.
static inline bool plan_is_for_tool(const Plan *plan) {
  return plan->targets->len && rewriter_recipe(plan_target(plan, 0)->rewriter)->tool;
}
