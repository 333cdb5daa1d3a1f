// Many pattern sets are reachable in mlir-opt only through a test pass, or one option of it. Those
// have no registry but `--help`, and are named much like the sets.
#include "results/export/stock.h"

#include <string.h>

#include "core/tool.h"
#include "results/runner/runner.h"

enum { MAXIMUM_OPTIONS = 16, STEM_LENGTH = 5, HELP_MILLISECONDS = 20000 };

// The beginnings of a name's words, so that `Fusion` and `fusions` are one.
static GHashTable *stems_of(const char *name) {
  static const char *const common[] = {"test", "patte", "and", "into", "with", "pass", NULL};
  GHashTable *stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_auto(GStrv) words = g_regex_split_simple("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])", name, 0, 0);
  for (char **word = words; *word; word++) {
    g_autofree char *stem = g_ascii_strdown(*word, (gssize)MIN(strlen(*word), STEM_LENGTH));
    if (strlen(stem) > 2 && !g_strv_contains(common, stem))
      g_hash_table_add(stems, g_steal_pointer(&stem));
  }
  return stems;
}

typedef struct {
  char *option;
  double likeness;
} Candidate;

static void consider(GArray *candidates, GHashTable *wanted, char *option) {
  g_autoptr(GHashTable) stems = stems_of(option);
  unsigned shared = 0;
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, stems);
  for (void *stem; g_hash_table_iter_next(&iterator, &stem, NULL);)
    shared += g_hash_table_contains(wanted, stem);
  Candidate candidate = {option, shared / (2.0 + g_hash_table_size(stems))};
  g_array_append_val(candidates, candidate);
}

static int by_likeness(const void *one, const void *other) {
  double first = ((const Candidate *)one)->likeness, second = ((const Candidate *)other)->likeness;
  return (first < second) - (first > second);
}

// In the help text a pass is indented by six spaces, and its options by eight.
static GArray *read_candidates(const char *help, GHashTable *wanted) {
  GArray *candidates = g_array_new(false, false, sizeof(Candidate));
  g_auto(GStrv) lines = g_strsplit(help, "\n", -1);
  const char *pass = NULL;
  for (char **line = lines; *line; line++) {
    size_t indent = strspn(*line, " ");
    char *name = *line + indent;
    name[strcspn(name, " ")] = '\0';
    if (!g_str_has_prefix(name, "--") || strchr(name, '='))
      continue;
    if (indent == 6)
      consider(candidates, wanted, g_strdup(pass = name));
    else if (indent == 8 && pass)
      consider(candidates, wanted, g_strconcat(pass, "=", name + 2, NULL));
  }
  g_array_sort(candidates, by_likeness);
  return candidates;
}

char **stock_similar_options(const char *name) {
  g_autofree char *path = runner_tool_path("mlir-opt");
  g_autoptr(GStrvBuilder) best = g_strv_builder_new();
  g_auto(ToolRun) help = {0};
  if (!tool_run((char *[]){path, "--help", NULL}, "", HELP_MILLISECONDS, &help, NULL))
    return g_strv_builder_end(best);
  g_autoptr(GHashTable) wanted = stems_of(name);
  g_autoptr(GArray) candidates = read_candidates(help.output->str, wanted);
  for (unsigned index = 0; index < candidates->len; index++) {
    const Candidate *candidate = &g_array_index(candidates, Candidate, index);
    if (index < MAXIMUM_OPTIONS && candidate->likeness > 0)
      g_strv_builder_add(best, candidate->option);
    g_free(candidate->option);
  }
  return g_strv_builder_end(best);
}
