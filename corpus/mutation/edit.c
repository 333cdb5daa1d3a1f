// Replacements of stretches of a text, all given by offsets into the original.
#include "corpus/mutation/seed.h"

static void clear_edit(void *edit) { g_free(((Edit *)edit)->text); }

GArray *edits_new(void) {
  GArray *edits = g_array_new(false, false, sizeof(Edit));
  g_array_set_clear_func(edits, clear_edit);
  return edits;
}

void edits_add(GArray *edits, size_t start, size_t end, const char *format, ...) {
  va_list list;
  va_start(list, format);
  Edit edit = {start, end, g_strdup_vprintf(format, list)};
  va_end(list);
  g_array_append_val(edits, edit);
}

static int by_start(const void *one, const void *other) {
  size_t a = ((const Edit *)one)->start, b = ((const Edit *)other)->start;
  return (a > b) - (a < b);
}

void edits_apply(GArray *edits, const char *text, GString *result) {
  g_array_sort(edits, by_start); // stable, so insertions at one place keep their order
  g_string_truncate(result, 0);
  size_t done = 0;
  for (unsigned i = 0; i < edits->len; i++) {
    const Edit *edit = &g_array_index(edits, Edit, i);
    if (edit->start < done)
      continue;
    g_string_append_len(result, text + done, (gssize)(edit->start - done));
    g_string_append(result, edit->text);
    done = edit->end;
  }
  g_string_append(result, text + done);
  g_array_set_size(edits, 0);
}
