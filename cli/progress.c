// Lines come at growing intervals, so a night's log stays short.
#include "cli/progress.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 12 };

static bool is_terminal(void) {
  return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool progress_is_due(const Progress *progress, double seconds) {
  return seconds >= MAX(progress->next, 0.5);
}

static void draw_bar(double fraction, const char *time, const char *text) {
  g_autoptr(GString) line = g_string_new(NULL);
  for (int cell = 0; fraction >= 0 && cell < BAR_WIDTH; cell++)
    g_string_append_printf(line, "%s%c%s", cell ? "" : "[",
                           cell + 0.5 < fraction * BAR_WIDTH ? '#' : '-',
                           cell + 1 < BAR_WIDTH ? "" : "] ");
  g_string_append_printf(line, "%s  %s", time, text);
  struct winsize window = {0};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  fprintf(stderr, "\r%.*s\033[K", window.ws_col ? window.ws_col - 1 : 79, line->str);
}

void progress_show(Progress *progress, double seconds, double fraction, const char *text) {
  if (!progress_is_due(progress, seconds))
    return;
  g_autofree char *time = duration_to_text((double)(int64_t)(seconds + 0.5));
  progress->has_bar = is_terminal();
  progress->next = seconds + (progress->has_bar ? 0.2 : CLAMP(seconds / 4, 10, 600));
  if (progress->has_bar)
    draw_bar(fraction, time, text);
  else if (fraction >= 0)
    fprintf(stderr, "[%s, %.0f%%] %s\n", time, 100 * MIN(fraction, 1), text);
  else
    fprintf(stderr, "[%s] %s\n", time, text);
}

void progress_clear(Progress *progress) {
  if (progress->has_bar)
    fputs("\r\033[K", stderr);
  progress->has_bar = false;
}

char *duration_to_text(double seconds) {
  if (seconds < 59.95)
    return g_strdup_printf("%.3gs", seconds < 1 ? seconds : (double)(int)(seconds * 10 + 0.5) / 10);
  long long whole = (long long)(seconds + 0.5), large = whole / 60, small = whole % 60;
  const char *units = whole < 3600 ? "ms" : "hm";
  if (whole >= 3600)
    small = large % 60, large /= 60;
  return small ? g_strdup_printf("%lld%c%02lld%c", large, units[0], small, units[1])
               : g_strdup_printf("%lld%c", large, units[0]);
}
