// Progress on standard error: a bar that is redrawn on a terminal, and otherwise a line now and
// then.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Start from all zeros.
typedef struct {
  double next;  // when to show it again, in seconds
  bool has_bar; // on the screen
} Progress;

// Whether progress_show would show anything, to spare making its text.
bool progress_is_due(const Progress *progress, double seconds);

// `fraction` is negative if the work has no end.
void progress_show(Progress *progress, double seconds, double fraction, const char *text);

// Takes the bar off the screen, before other output.
void progress_clear(Progress *progress);

// `8h`, `2m05s` or `1.5s`, for the caller to free.
char *duration_to_text(double seconds);
