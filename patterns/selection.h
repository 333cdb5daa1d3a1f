// The inside of a selection. Every pattern is reached through an entry, which is how the control
// function knows who is asking, and how a rewrite after a veto is seen.
#pragma once

#include "patterns/group.h"
#include "patterns/index.h"

struct Selection {
  Catalogue *catalogue;
  GHashTable *groups;    // by Set
  GPtrArray *entries;    // in MLIR's order
  GHashTable *taken;     // the Members that have an entry
  GPtrArray *patterns;   // of PatternInfo
  GPtrArray *folders;    // owns those of them that are folders
  GPtrArray *sets;       // of SetInfo
  bool follows_dialects; // `canonicalization` grows as dialects are loaded
  MlirFrozenRewritePatternSet frozen;
  size_t frozen_ops;
  uint64_t order_seed;
  Control control;
  Application last;
};

Selection *selection_new(Catalogue *catalogue);

// The Members of a set of patterns, in MLIR's order. They last as long as the selection.
GPtrArray *selection_members(Selection *selection, const Set *set, GError **error);

// `is_listed` also puts it among selection_patterns, unless its name is there.
void selection_take(Selection *selection, const Member *member, bool is_listed);
void selection_list(Selection *selection, const PatternInfo *pattern);
