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

// Whether one of the words of the op's name, after its dialect, begins with this one.
static bool has_word(const char *op, const char *word, size_t length) {
  for (const char *at = strchr(op, '.'); at; at = strpbrk(at + 1, "._"))
    if (g_ascii_strncasecmp(at + 1, word, length) == 0)
      return true;
  return false;
}

// Names shorten their ops: `Sub` stands for arith.subi, and `Expand` for tensor.expand_shape.
static void collect_by_words(const Generator *generator, const char *name, GArray *ops) {
  enum { SHORTEST_WORD = 3, MOST_MEANINGS = 8 };
  for (size_t length; *name && *name != '@'; name += length) {
    for (length = 1; g_ascii_islower(name[length]);)
      length++;
    unsigned before = ops->len;
    for (unsigned index = 0; length >= SHORTEST_WORD && index < generator_op_count(generator);
         index++)
      if (has_word(generator_op_name(generator, index), name, length))
        g_array_append_val(ops, index);
    if (ops->len > before + MOST_MEANINGS)
      g_array_set_size(ops, before);
  }
}

void mentions_of_ops(const Generator *generator, const char *name, GArray *ops) {
  collect(generator, name, false, ops);
  collect_by_words(generator, name, ops);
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
