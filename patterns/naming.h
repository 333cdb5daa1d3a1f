// A pattern's name: its C++ or PDL name without namespaces or template arguments, then `@ROOT` and
// `#N` where it has no name or shares it.
#pragma once

#include <glib.h>

#include "core/bridge/catalogue.h"

// Names the patterns of one set, for g_strfreev.
char **name_patterns(const PatternFacts *patterns, size_t count);

// The name as far as the pattern alone decides it, for the caller to free.
char *name_pattern(MlirStringRef debug_name, const char *root);

// Whether `name` is `wanted`, or is that with a root or a number after it.
bool name_matches(const char *name, const char *wanted);

// An unknown-name error that suggests the nearest of `known`, if one is near.
void set_unknown_name_error(GError **error, const char *what, const char *name,
                            const GPtrArray *known);
