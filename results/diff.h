// A line-by-line comparison of two programs.
#pragma once

#include <glib.h>

// The lines of a text without their ends, for g_strfreev. Null has none.
char **diff_lines(const char *text);

// One character for each line of the comparison: ' ' takes a line from both sides, '-' one from
// `before` and '+' one from `after`. The caller frees it.
char *diff_script(const char *before, const char *after);
