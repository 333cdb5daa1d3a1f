// Patterns from a PDLL or PDL file. Each is compiled by itself, so it can be named, picked and
// shuffled like any other.
#pragma once

#include <mlir-c/Rewrite.h>

#include "core/session.h"

// Goes by the ending of the name.
bool pdl_is_file_name(const char *name);

// Returns the file's module for the caller to destroy, or null with an error. `rules` gets the
// pdl.pattern op of each pattern that is added.
MlirOperation pdl_add_file(MlirRewritePatternSet list, GArray *rules, Session *session,
                           const char *path, GError **error);
