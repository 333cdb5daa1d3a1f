// Shrinks sizes and constants in a program's text. A size must agree with others, in types and in
// attributes, so equal numbers change together: all of them, then some, and then the same along
// with the larger numbers that may be their sums, products or quotients.
#include <math.h>
#include <string.h>

#include "corpus/reduce_passes.h"

// Up to this many groups of equal numbers, every subset of them is tried.
enum { EXHAUSTIVE_GROUPS = 5, MAXIMUM_GROUPS = 48 };

typedef struct {
  Reduction *reduction;
  const char *text;
  GArray *tokens;
  double from, to;
  int *groups; // by token: which group it is in, or -1 if it is not `from`
  unsigned group_count;
} Change;

typedef enum { OTHERS_STAY, OTHERS_SCALE, OTHERS_SHIFT, OTHERS_SCALE_BACK } Others;

static const Token *token_at(const Change *change, unsigned index) {
  return &g_array_index(change->tokens, Token, index);
}

static bool is_whole(const Token *token) {
  return token->kind == TOKEN_INTEGER || (token->kind == TOKEN_SIZE && token->value >= 0);
}

// The same dimension of the same type is one group wherever it stands. Any other number is alone.
static void find_groups(Change *change) {
  struct {
    const Token *type;
    unsigned axis;
  } groups[MAXIMUM_GROUPS];
  unsigned type = 0;
  change->group_count = 0;
  for (unsigned index = 0; index < change->tokens->len; index++) {
    const Token *token = token_at(change, index);
    type = token->kind == TOKEN_TYPE ? index : type;
    change->groups[index] = -1;
    if (!is_whole(token) || token->value != change->from)
      continue;
    const Token *owner = token->kind == TOKEN_SIZE ? token_at(change, type) : NULL;
    unsigned group = 0;
    while (group < change->group_count &&
           !(owner && groups[group].type && groups[group].axis == index - type &&
             reduce_tokens_match(change->text, owner, groups[group].type)))
      group++;
    if (group == change->group_count && group < MAXIMUM_GROUPS) {
      groups[change->group_count].type = owner;
      groups[change->group_count++].axis = index - type;
    }
    change->groups[index] = (int)MIN(group, MAXIMUM_GROUPS - 1);
  }
}

static double follow(const Change *change, Others others, double value) {
  switch (others) {
  case OTHERS_SCALE:
    return value > change->from ? ceil(value * change->to / change->from) : value;
  case OTHERS_SHIFT:
    return value > change->from ? value - change->from + change->to : value;
  case OTHERS_SCALE_BACK:
    return ceil(value * change->to / change->from);
  default:
    return value;
  }
}

// A size or a stride of zero tends to show some other fault. In a slice they follow the offsets.
static bool may_be_zero(const char *text, const Token *token) {
  static const char *const leads[] = {"strided<[", "] [", "es: [", "es = [", "shape ["};
  size_t start = token->start;
  while (start > 0 && strchr("%abcdefghijklmnopqrstuvwxyz_0123456789?-, ", text[start - 1]))
    start--;
  for (size_t index = 0; index < G_N_ELEMENTS(leads); index++) {
    size_t length = strlen(leads[index]);
    if (start >= length && strncmp(text + start - length, leads[index], length) == 0)
      return false;
  }
  return token->kind != TOKEN_SIZE;
}

// `only` limits the numbers that follow to those of one value, unless it is 0.
static bool offer(const Change *change, uint64_t chosen, Others others, double only) {
  g_autoptr(GString) text = g_string_new(NULL);
  size_t copied = 0;
  for (unsigned index = 0; index < change->tokens->len; index++) {
    const Token *token = token_at(change, index);
    if (!is_whole(token))
      continue;
    int group = change->groups[index];
    double value = token->value;
    if (group >= 0 && (chosen >> group & 1))
      value = change->to;
    else if (group < 0 && (only == 0 || only == value))
      value = follow(change, others, value);
    if (value == token->value)
      continue;
    if (value == 0 && !may_be_zero(change->text, token))
      return false;
    g_string_append_len(text, change->text + copied, (gssize)(token->start - copied));
    g_string_append_printf(text, "%.0f", value);
    copied = token->end;
  }
  g_string_append(text, change->text + copied);
  return copied && reduction_offer(change->reduction, text->str);
}

// `sizes` are those that may follow the change, together or one at a time; null if none may.
static bool offer_choice(const Change *change, uint64_t chosen, const GArray *sizes) {
  if (!sizes)
    return offer(change, chosen, OTHERS_STAY, 0);
  for (Others others = OTHERS_SCALE; others <= OTHERS_SCALE_BACK; others++) {
    if (offer(change, chosen, others, 0))
      return true;
    for (unsigned index = 0; index < sizes->len; index++)
      if (offer(change, chosen, others, g_array_index(sizes, double, index)))
        return true;
  }
  return false;
}

static bool offer_subsets(const Change *change, const GArray *sizes) {
  uint64_t all = (UINT64_C(1) << change->group_count) - 1;
  if (change->group_count <= EXHAUSTIVE_GROUPS) {
    for (uint64_t chosen = all; chosen > 0; chosen--)
      if (offer_choice(change, chosen, sizes))
        return true;
    return false;
  }
  if (offer_choice(change, all, sizes))
    return true;
  for (uint64_t one = 1; one < all; one <<= 1)
    if (offer_choice(change, all & ~one, sizes) || offer_choice(change, one, sizes))
      return true;
  return false;
}

static int by_magnitude(const void *one, const void *other) {
  double first = fabs(*(const double *)one), second = fabs(*(const double *)other);
  return (first < second) - (first > second);
}

// The distinct whole numbers, or only those that are sizes, largest first.
static GArray *distinct_values(const Change *change, bool only_sizes) {
  GArray *values = g_array_new(false, false, sizeof(double));
  g_autoptr(GHashTable) seen = g_hash_table_new(g_double_hash, g_double_equal);
  for (unsigned index = 0; index < change->tokens->len; index++) {
    const Token *token = token_at(change, index);
    if (is_whole(token) && token->value != 0 && (!only_sizes || token->kind == TOKEN_SIZE) &&
        g_hash_table_add(seen, (void *)&token->value))
      g_array_append_val(values, token->value);
  }
  g_array_sort(values, by_magnitude);
  return values;
}

static bool shrink_value(Change *change, const GArray *sizes) {
  double from = change->from;
  find_groups(change);
  bool is_size = g_array_binary_search((GArray *)sizes, &from, by_magnitude, NULL) && from > 0;
  const double targets[] = {0, 1, -1, 2, 3, 4, trunc(from / 2), fabs(from) < 16 ? from - 1 : from};
  for (size_t index = 0; index < G_N_ELEMENTS(targets); index++) {
    change->to = targets[index] + 0; // never minus zero
    bool smaller = fabs(change->to) < fabs(from) || (from < 0 && change->to == -from);
    if (smaller && (change->to >= 0 || from < 0) &&
        (offer_subsets(change, NULL) ||
         (is_size && change->to > 0 && offer_subsets(change, sizes))))
      return true;
  }
  return false;
}

static bool shrink_float(const Change *change, const Token *token) {
  for (int to = 0; to < 2 && token->value != to; to++) {
    g_autofree char *text = g_strdup_printf("%.*s%d.0%s", (int)token->start, change->text, to,
                                            change->text + token->end);
    if (reduction_offer(change->reduction, text))
      return true;
  }
  return false;
}

// Tries the distinct whole numbers and then the floats, from `*next` on, until one shrinks.
static bool shrink_next(Reduction *reduction, unsigned *next) {
  g_autoptr(GArray) tokens = reduce_tokens(reduction_text(reduction));
  g_autofree int *groups = g_new(int, tokens->len);
  Change change = {reduction, reduction_text(reduction), tokens, .groups = groups};
  g_autoptr(GArray) values = distinct_values(&change, false);
  g_autoptr(GArray) sizes = distinct_values(&change, true);
  for (; *next < values->len; ++*next) {
    change.from = g_array_index(values, double, *next);
    if (reduction_is_spent(reduction))
      return false;
    if (shrink_value(&change, sizes))
      return true;
  }
  for (; *next - values->len < tokens->len && !reduction_is_spent(reduction); ++*next) {
    const Token *token = token_at(&change, *next - values->len);
    if (token->kind == TOKEN_FLOAT && shrink_float(&change, token))
      return true;
  }
  return false;
}

void reduce_numbers(Reduction *reduction) {
  for (unsigned next = 0; shrink_next(reduction, &next);)
    continue;
}
