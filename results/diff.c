// The longest common subsequence of lines, by dynamic programming between the common ends.
#include "results/diff.h"

#include <stdbool.h>
#include <string.h>

// Past this many pairs of lines, all that lies between the common ends counts as changed.
enum { MAXIMUM_CELLS = 1 << 22 };

char **diff_lines(const char *text) {
  g_autofree char *trimmed = g_strchomp(g_strdup(text ? text : ""));
  return g_strsplit(trimmed, "\n", -1);
}

static void repeat(GString *script, char mark, size_t count) {
  while (count--)
    g_string_append_c(script, mark);
}

static void align(GString *script, char **old, size_t rows, char **new, size_t columns) {
  size_t row = 0, column = 0, width = columns + 1;
  if (rows * columns <= MAXIMUM_CELLS) {
    g_autofree unsigned *common = g_new0(unsigned, (rows + 1) * width);
    for (size_t i = rows; i-- > 0;)
      for (size_t j = columns; j-- > 0;)
        common[i * width + j] = strcmp(old[i], new[j]) == 0
                                    ? common[(i + 1) * width + j + 1] + 1
                                    : MAX(common[(i + 1) * width + j], common[i * width + j + 1]);
    while (row < rows && column < columns) {
      bool removes = common[(row + 1) * width + column] >= common[row * width + column + 1];
      char mark = strcmp(old[row], new[column]) == 0 ? ' ' : removes ? '-' : '+';
      g_string_append_c(script, mark);
      row += mark != '+';
      column += mark != '-';
    }
  }
  repeat(script, '-', rows - row);
  repeat(script, '+', columns - column);
}

char *diff_script(const char *before, const char *after) {
  g_auto(GStrv) old = diff_lines(before);
  g_auto(GStrv) new = diff_lines(after);
  size_t rows = g_strv_length(old), columns = g_strv_length(new), head = 0, tail = 0;
  while (head < MIN(rows, columns) && strcmp(old[head], new[head]) == 0)
    head++;
  while (head + tail < MIN(rows, columns) &&
         strcmp(old[rows - 1 - tail], new[columns - 1 - tail]) == 0)
    tail++;
  GString *script = g_string_new(NULL);
  repeat(script, ' ', head);
  align(script, old + head, rows - head - tail, new + head, columns - head - tail);
  repeat(script, ' ', tail);
  return g_string_free(script, false);
}
