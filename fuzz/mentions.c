// Names are compared in lower case and without their separators, so `ExtractSlice`,
// `extract_slice` and `extract-slice` are one.
#include "fuzz/mentions.h"

#include <string.h>

static void flatten(GString *flat, const char *name, const char *end) {
  g_string_truncate(flat, 0);
  for (; name < end; name++)
    if (g_ascii_isalnum(*name))
      g_string_append_c(flat, g_ascii_tolower(*name));
}

static void collect(const Generator *generator, const char *name, bool dialects, GArray *ops) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GString) word = g_string_new(NULL);
  flatten(text, name, strchr(name, '\0'));
  for (unsigned index = 0; index < generator_op_count(generator); index++) {
    const char *op = generator_op_name(generator, index), *dot = strchrnul(op, '.');
    flatten(word, dialects ? op : dot, dialects ? dot : strchr(op, '\0'));
    if (word->len && strstr(text->str, word->str))
      g_array_append_val(ops, index);
  }
}

void mentions_of_ops(const Generator *generator, const char *name, GArray *ops) {
  collect(generator, name, false, ops);
}

void mentions_of_subject(const Generator *generator, const char *name, GArray *ops) {
  g_autoptr(GArray) named = g_array_new(false, false, sizeof(unsigned));
  g_autoptr(GArray) both = g_array_new(false, false, sizeof(unsigned));
  collect(generator, name, true, ops);
  collect(generator, name, false, named);
  unsigned count = ops->len;
  for (unsigned i = 0; i < named->len; i++) {
    bool fits = count == 0;
    for (unsigned j = 0; j < count; j++)
      fits |= g_array_index(ops, unsigned, j) == g_array_index(named, unsigned, i);
    if (fits)
      g_array_append_val(both, g_array_index(named, unsigned, i));
  }
  while (both->len && ops->len <= 2 * count)
    g_array_append_vals(ops, both->data, both->len);
}
