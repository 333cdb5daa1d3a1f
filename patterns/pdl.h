// Patterns from a PDLL or PDL file. Each is compiled by itself, so it can be named, picked and
// shuffled like any other.
#pragma once

#include <mlir-c/Rewrite.h>

#include "core/session.h"

// Goes by the ending of the name.
bool pdl_is_file_name(const char *name);

bool pdl_add_file(MlirRewritePatternSet list, Session *session, const char *path, GError **error);
