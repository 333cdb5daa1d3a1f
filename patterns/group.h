// A group is one set, populated: MLIR's patterns, each with its name. It owns them, while frozen
// sets hold proxies, so that patterns can be picked, reordered and frozen again at little cost.
#pragma once

#include "core/bridge/catalogue.h"
#include "patterns/control.h"
#include "patterns/set.h"

typedef struct {
  PatternInfo info;
  const void *pattern;
  bool is_dialect_wide; // MLIR tries a dialect's own canonicalizations before those of any op
} Member;

typedef struct {
  MlirRewritePatternSet list;
  Member *members;
  size_t count;
  MlirOperation pdl; // the module of a set from a file, or null
  GArray *rules;     // its pdl.pattern ops
  GPtrArray *kept;   // memory that the patterns point into
} Group;

// The set is neither a pass nor `canonicalization`, which is a group for each dialect.
Group *group_new(Session *session, const Set *set, Control *control, GError **error);
void group_free(Group *group);

// False with an error if MLIR has no such dialect.
bool load_dialect(Session *session, const char *name, GError **error);
void load_supported_dialects(Session *session);

// The names that one of core/bridge/catalogue.h's functions visits, sorted. The context owns them.
GPtrArray *context_names(Session *session, void (*each)(MlirContext, NameCallback, void *));
