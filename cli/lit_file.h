// What the RUN lines of a lit test ask an opt-like program to do.
#pragma once

#include "verify/recipe.h"

typedef struct {
  Recipe recipe;
  char *obstacle; // why the line cannot be followed, in which case the recipe is empty
  char *flags;    // those that rewrite, as written
  unsigned line;
  bool splits, allows_unregistered;
} LitRun;

// An array of LitRun: one for each distinct rewrite. A line that only parses and prints has none.
GArray *lit_file_read_runs(const char *path, const char *text);
