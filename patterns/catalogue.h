// What can be put under test, by name. A catalogue lists sets; a selection is what a user's `A,B`
// comes to, ready for the driver. Nothing is populated, and no dialect loaded, until it is named.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include <mlir-c/Rewrite.h>

#include "core/driver.h"

typedef enum {
  SET_PATTERNS,
  SET_CSE,  // the driver runs these three after the patterns, in the order named
  SET_LICM, //
  SET_PASS, //
} SetKind;

typedef struct {
  const char *name; // with its options, if any: `vector.lower_transfer{max_transfer_rank=2}`
  const char *summary;
  SetKind kind;
  const char *pipeline;     // of a pass: text to parse into a pass manager on builtin.module
  const char *descriptor;   // the stock transform.apply_patterns.* op that has it, or null
  const char *precondition; // the name of a reading that its rewrites take for granted, or null
  const char *dialect;      // of `canonicalization.DIALECT`, whose folders deserve the focus too
  bool takes_control;
  bool is_approximate; // it changes values by design
  bool is_default;     // a campaign over the whole catalogue includes it
} SetInfo;

typedef struct {
  const char *name; // the same in every selection, and the debug name that the driver sees
  const char *root; // the root op's name, or "interface", "trait" or "any"
  const char *const *root_ops; // the loaded ops that it is tried on, then null; none for "any"
  const SetInfo *set;          // where it came from; null for a folder
  unsigned benefit;
  MlirOperation rule; // its pdl.pattern, or null; it lasts as long as the selection
  bool is_folder;     // `fold:OP`, listed only where it is asked for by name
} PatternInfo;

typedef struct Catalogue Catalogue;

// The catalogue must be freed after its selections, and before the session.
Catalogue *catalogue_new(Session *session);
void catalogue_free(Catalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

// Loads a plugin (`--load`). Call it before parsing, as a plugin may bring a dialect.
bool catalogue_load(Catalogue *catalogue, const char *path, GError **error);
bool catalogue_has_plugins(const Catalogue *catalogue);

// Every SetInfo, owned by the catalogue. Discovering them loads all dialects.
const GPtrArray *catalogue_sets(Catalogue *catalogue);

// The names of the sets that this version of MLIR lacks, which catalogue_sets leaves out.
const GPtrArray *catalogue_missing_sets(Catalogue *catalogue);

// The names of the patterns of plugins, and of the files named so far, for g_strfreev.
char **catalogue_own_patterns(Catalogue *catalogue);

// Our name for a pattern that MLIR runs by itself, as in a pass. `root` is "" if it has no root op.
// A pattern that needs a `#N` to tell it from another of its set does not get one. It is interned.
const char *catalogue_pattern_name(Catalogue *catalogue, const char *debug_name, const char *root);

// The plugins' rule for where a handle goes, or null if they have none.
const ReplacementLookup *catalogue_lookup(Catalogue *catalogue);

// The plugins' sample modules, as MLIR text.
const GPtrArray *catalogue_samples(const Catalogue *catalogue);

// What a plugin says that an op means: a func.func from its operands to its results, owned by the
// catalogue, or null. `catalogue` is a Catalogue.
MlirOperation catalogue_meaning(MlirOperation op, void *catalogue);

// The names of the ops that plugins give a meaning. The caller frees the array.
GPtrArray *catalogue_explained_ops(const Catalogue *catalogue);

typedef struct Selection Selection;

// `list` is a comma-separated list of sets (`SET` or `SET{key=value key=value}`), patterns
// (`PATTERN` or `SET/PATTERN`), folders (`fold:OP`), and PDLL or PDL files.
Selection *catalogue_select(Catalogue *catalogue, const char *list, GError **error);
void selection_free(Selection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)

// The PatternInfo of each distinct name. The array never changes.
const GPtrArray *selection_patterns(const Selection *selection);

// The SetInfo of each set that was named as a whole, in order. Those whose kind is not
// SET_PATTERNS are for the caller to run.
const GPtrArray *selection_sets(const Selection *selection);

// Ask for it before each run: it is frozen anew if dialects have been loaded since the last call,
// and otherwise costs nothing. The selection owns it.
MlirFrozenRewritePatternSet selection_frozen(Selection *selection);

// Adds the patterns to a set that is being built, and that the selection outlives.
void selection_populate(Selection *selection, MlirRewritePatternSet patterns);

// Reorders patterns of equal benefit, in microseconds. The seed alone decides; 0 is MLIR's order.
void selection_shuffle(Selection *selection, uint64_t seed);

// Picks a control function by name, built in (`single-use`) or a plugin's. Null allows everything.
bool selection_set_control(Selection *selection, const char *name, GError **error);

// Also vetoes about half of the matches, as the seed and the match decide. 0 turns that off.
void selection_set_veto_seed(Selection *selection, uint64_t seed);

typedef struct {
  const PatternInfo *pattern; // its set has the precondition
  bool ignored_veto;          // every answer that it got was a veto, and yet it rewrote
} Application;

// The pattern that ran last. An observer asks for it when a pattern's step ends.
Application selection_last_application(const Selection *selection);
