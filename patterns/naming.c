// Findings are filed under a pattern's name, so it must not depend on what else is selected, and
// naming must not populate every set. A clash within a set shows when that set is named; clashes
// between MLIR's sets are in a table, which a test compares with the whole catalogue.
#include "patterns/naming.h"

#include <string.h>

#include "core/error.h"

// Names that patterns with different roots have in different sets.
static const char *const shared_names[] = {"ComposeCollapseOfExpandOp",
                                           "ComposeExpandOfCollapseOp",
                                           "DimOfCastOp",
                                           "InsertSliceOpCastFolder",
                                           "InsertSliceOpConstantArgumentFolder",
                                           "InsertSliceOpSourceCastInserter",
                                           "MakeRegionBranchOpSuccessorInputsDead",
                                           "OpWithOffsetSizesAndStridesConstantArgumentFolder",
                                           "RemoveDeadRegionBranchOpSuccessorInputs",
                                           "RemoveDuplicateSuccessorInputUses",
                                           NULL};

// Names that need a number in some of their sets only.
static const char *const numbered_names[] = {"TransposeOpLowering", NULL};

static char *bare_name(MlirStringRef debug_name) {
  GString *name = g_string_new(NULL);
  int depth = 0;
  for (size_t i = 0; i < debug_name.length; i++) {
    char character = debug_name.data[i];
    depth += character == '<';
    if (depth == 0 && character == ':')
      g_string_truncate(name, 0);
    else if (depth == 0)
      g_string_append_c(name, character);
    depth -= character == '>';
  }
  // These would be taken for the punctuation of a list of names.
  return g_strdelimit(g_string_free(name, false), ",{}/ ", '_');
}

static char *with_root(char *name, const char *root) {
  char *longer = g_strconcat(name, "@", root, NULL);
  g_free(name);
  return longer;
}

char *name_pattern(MlirStringRef debug_name, const char *root) {
  char *name = bare_name(debug_name);
  bool needs_root = !*name || g_strv_contains(shared_names, name);
  return needs_root ? with_root(name, *root ? root : "any") : name;
}

// A C++ class that a set adds twice, with other arguments, is one pattern.
static bool is_same_pattern(const PatternFacts *left, const PatternFacts *right) {
  return left == right || (mlirStringRefEqual(left->debug_name, right->debug_name) &&
                           memchr(left->debug_name.data ? left->debug_name.data : "", ':',
                                  left->debug_name.length) &&
                           strcmp(left->root, right->root) == 0);
}

static void add_roots(const PatternFacts *patterns, size_t count, char **names) {
  g_autofree bool *clashes = g_new0(bool, count);
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; j < i; j++)
      if (strcmp(names[i], names[j]) == 0 && strcmp(patterns[i].root, patterns[j].root) != 0)
        clashes[i] = clashes[j] = true;
  for (size_t i = 0; i < count; i++)
    if (clashes[i])
      names[i] = with_root(names[i], patterns[i].root);
}

static void add_numbers(const PatternFacts *patterns, size_t count, char **names) {
  g_autofree size_t *numbers = g_new0(size_t, count);
  g_autofree bool *clashes = g_new0(bool, count);
  for (size_t i = 0; i < count; i++) {
    size_t largest = 0;
    for (size_t j = 0; j < i; j++) {
      if (strcmp(names[i], names[j]) != 0)
        continue;
      largest = MAX(largest, numbers[j]);
      if (is_same_pattern(&patterns[i], &patterns[j]))
        numbers[i] = numbers[j];
      else
        clashes[i] = clashes[j] = true;
    }
    numbers[i] = numbers[i] ? numbers[i] : largest + 1;
  }
  for (size_t i = 0; i < count; i++)
    if (clashes[i] || g_strv_contains(numbered_names, names[i])) {
      g_autofree char *shared = names[i];
      names[i] = g_strdup_printf("%s#%zu", shared, numbers[i]);
    }
}

char **name_patterns(const PatternFacts *patterns, size_t count) {
  char **names = g_new0(char *, count + 1);
  for (size_t i = 0; i < count; i++)
    names[i] = name_pattern(patterns[i].debug_name, patterns[i].root);
  add_roots(patterns, count, names);
  add_numbers(patterns, count, names);
  return names;
}

bool name_matches(const char *name, const char *wanted) {
  size_t length = strlen(wanted);
  return length > 0 && strncmp(name, wanted, length) == 0 && strchr("@#", name[length]);
}

// Levenshtein's distance, blind to case and to the difference between `-` and `_`.
static size_t distance(const char *from, const char *to, size_t to_length) {
  g_autofree size_t *row = g_new(size_t, to_length + 1);
  for (size_t j = 0; j <= to_length; j++)
    row[j] = j;
  for (; *from; from++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= to_length; j++) {
      bool is_alike = g_ascii_tolower(*from) == g_ascii_tolower(to[j - 1]) ||
                      (strchr("-_", *from) && strchr("-_", to[j - 1]));
      size_t best = MIN(diagonal + !is_alike, MIN(row[j], row[j - 1]) + 1);
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row[to_length];
}

// A slip of a few letters beats a name that merely contains what was typed.
static const char *nearest_name(const char *name, const GPtrArray *known) {
  enum { LONGEST_NAME = 200 };
  size_t length = strlen(name), tolerance = length / 3 + 1, least = SIZE_MAX;
  const char *nearest = NULL;
  for (guint i = 0; length <= LONGEST_NAME && i < known->len; i++) {
    const char *candidate = known->pdata[i];
    size_t cost = distance(name, candidate, strcspn(candidate, strchr(name, '@') ? "" : "@#"));
    if (cost > tolerance)
      cost = length > 3 && strstr(candidate, name) ? tolerance + strlen(candidate) : SIZE_MAX;
    if (cost < least) {
      least = cost;
      nearest = candidate;
    }
  }
  return nearest;
}

void set_unknown_name_error(GError **error, const char *what, const char *name,
                            const GPtrArray *known) {
  enum { FEW = 8 };
  const char *nearest = nearest_name(name, known);
  g_autoptr(GString) hint = g_string_new(NULL);
  if (nearest)
    g_string_printf(hint, "; did you mean '%s'?", nearest);
  else if (known->len > FEW)
    g_string_assign(hint, "; `mlir-assay list` shows what there is");
  for (guint i = 0; !nearest && known->len <= FEW && i < known->len; i++)
    g_string_append_printf(hint, "%s%s", i ? ", " : "; there is ", (char *)known->pdata[i]);
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "unknown %s '%s'%s", what, name, hint->str);
}
