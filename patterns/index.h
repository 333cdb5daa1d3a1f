// The inside of the catalogue: finding a set by its name.
#pragma once

#include "patterns/plugins.h"
#include "patterns/set.h"

struct Catalogue {
  Session *session;
  Plugins plugins;
  GPtrArray *plugin_blueprints;
  GHashTable *found_blueprints; // of dialects, descriptor ops and files, by name
  GHashTable *sets;             // by name, with options
  GPtrArray *listed, *missing;  // null until asked for
};

// `text` is `NAME` or `NAME{OPTIONS}`. Null with no error means that no set has that name.
const Set *catalogue_find_set(Catalogue *catalogue, const char *text, GError **error);

// `canonicalization.DIALECT`, for a loaded dialect.
const Set *catalogue_dialect_set(Catalogue *catalogue, const char *dialect);

// The sets that plugins bring, then `canonicalization`: where a pattern is looked for first.
GPtrArray *catalogue_likely_sets(Catalogue *catalogue);
