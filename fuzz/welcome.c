// Each word has a count of the programs with it that went well, and its part of the blame for the
// others. Blame is shared by how likely each word is to be the cause, so common words get none.
#include "fuzz/welcome.h"

#include <string.h>

enum { WHOLE_BLAME = 1024 };

// The distinct names in a program, besides those of values, blocks and symbols. They are interned.
static GPtrArray *list_words(const char *text) {
  GPtrArray *words = g_ptr_array_new();
  for (const char *next = text; *next;) {
    const char *start = next, *end = next;
    while (g_ascii_isalnum(*end) || *end == '_' || *end == '.')
      end++;
    bool is_local = next > text && strchr("%^@", next[-1]);
    next = end > start ? end : start + 1;
    while (g_ascii_isdigit(*start) || *start == 'x') // the sizes before an element type
      start++;
    if (is_local || end - start < 3 || !g_ascii_islower(*start))
      continue;
    g_autofree char *word = g_strndup(start, end - start);
    const char *interned = g_intern_string(word);
    if (!g_ptr_array_find(words, interned, NULL))
      g_ptr_array_add(words, (void *)interned);
  }
  return words;
}

static double count_word(const Welcome *welcome, EntryKind kind, const char *word) {
  return (double)(census_count(welcome->census, kind, word) +
                  tally_entry(welcome->tally, kind, word, NULL)->numbers[0]);
}

// Of trouble with the word, if it is given some blame in advance.
static double odds(const Welcome *welcome, const char *word, double suspicion) {
  return (count_word(welcome, ENTRY_WORD_REFUSED, word) / WHOLE_BLAME + suspicion) /
         (count_word(welcome, ENTRY_WORD_TAKEN, word) + 1);
}

double welcome_chance(const Welcome *welcome, const char *program) {
  g_autoptr(GPtrArray) words = list_words(program);
  double worst = 0;
  for (unsigned i = 0; i < words->len; i++)
    worst = MAX(worst, odds(welcome, g_ptr_array_index(words, i), 0));
  return 1 / (1 + 1000 * worst * worst);
}

static double weigh_suspect(const Welcome *welcome, const char *word, const char *trouble) {
  g_autofree char *quoted = g_strdup_printf("'%s'", word);
  double weight = odds(welcome, word, 0.5) * (strstr(trouble, quoted) ? 30 : 1);
  return weight * weight;
}

void welcome_learn(const Welcome *welcome, const char *program, const char *trouble) {
  g_autoptr(GPtrArray) words = list_words(program);
  double total = 0;
  for (unsigned i = 0; trouble && i < words->len; i++)
    total += weigh_suspect(welcome, g_ptr_array_index(words, i), trouble);
  for (unsigned i = 0; i < words->len; i++) {
    const char *word = g_ptr_array_index(words, i);
    tally_entry(welcome->tally, trouble ? ENTRY_WORD_REFUSED : ENTRY_WORD_TAKEN, word, NULL)
        ->numbers[0] +=
        trouble ? (uint64_t)(WHOLE_BLAME * weigh_suspect(welcome, word, trouble) / total) : 1;
  }
}
