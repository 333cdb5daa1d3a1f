// Lowers ranks in a program's text. An axis is taken out of every type that is large enough, and
// out of every list, where it is either a position (offsets, indices) or a number (permutations,
// the dimensions of a map). Which of the two is a guess, so each guess is also varied in turn.
#include <stdlib.h>
#include <string.h>

#include "corpus/reduce_passes.h"

typedef enum { KEEP, DROP_POSITION, DROP_NUMBER, TREATMENT_COUNT } Treatment;

typedef struct {
  const char *text;
  const GArray *tokens;
  unsigned axis, least_rank; // smaller types stay as they are
  const Token *varied;       // it and its like get another treatment than the guess; may be null
  unsigned variation;
} Cut;

static const Token *token_at(const Cut *cut, unsigned index) {
  return &g_array_index(cut->tokens, Token, index);
}

// The items of a list, split at the commas that are not nested.
static GPtrArray *list_items(const char *text, const Token *list) {
  GPtrArray *items = g_ptr_array_new_with_free_func(g_free);
  size_t start = list->start + 1;
  int depth = 0;
  for (size_t at = start; at < list->end; at++) {
    depth += (text[at] == '[' || text[at] == '(') - (text[at] == ']' || text[at] == ')');
    if (at > start && (depth < 0 || (depth == 0 && text[at] == ','))) {
      g_ptr_array_add(items, g_strstrip(g_strndup(text + start, at - start)));
      start = at + 1;
    }
  }
  return items;
}

static bool is_axis_list(const GPtrArray *items, bool needs_all) {
  uint64_t seen = 0;
  for (unsigned index = 0; index < items->len; index++) {
    guint64 number;
    if (!g_ascii_string_to_unsigned(items->pdata[index], 10, 0, 15, &number, NULL) ||
        (seen >> number & 1))
      return false;
    seen |= UINT64_C(1) << number;
  }
  return !needs_all || (items->len > 1 && seen + 1 == UINT64_C(1) << items->len);
}

static Treatment guess(const Cut *cut, const Token *list, const GPtrArray *items) {
  const char *first = items->len ? items->pdata[0] : "";
  size_t from = list->start > 16 ? list->start - 16 : 0;
  g_autofree char *lead = g_strndup(cut->text + from, list->start - from);
  bool names_axes = strstr(lead, "dim") || strstr(lead, "perm");
  if (cut->text[list->start] == '(' || g_str_has_prefix(first, "affine_map") ||
      (*first == '[' && !g_str_has_suffix(lead, "dense<")) || is_axis_list(items, !names_axes))
    return DROP_NUMBER;
  return items->len >= cut->least_rank ? DROP_POSITION : KEEP;
}

static Treatment vary(const Cut *cut, const Token *token, Treatment treatment) {
  if (!cut->varied || !reduce_tokens_match(cut->text, token, cut->varied))
    return treatment;
  return (treatment + cut->variation) % TREATMENT_COUNT;
}

// Lowers each axis number above the cut. In an affine map only those after a `d` are such.
static void append_renumbered(GString *out, const Cut *cut, const char *item, bool in_map) {
  for (const char *at = item; *at;) {
    if (!g_ascii_isdigit(*at)) {
      g_string_append_c(out, *at++);
      continue;
    }
    bool is_axis = !in_map || (at > item && at[-1] == 'd');
    unsigned long number = strtoul(at, (char **)&at, 10);
    g_string_append_printf(out, "%lu", number - (is_axis && number > cut->axis));
  }
}

static void append_range(GString *out, const Cut *cut, size_t start, size_t end, unsigned *next);

static void append_numbered(GString *out, const Cut *cut, const Token *list, GPtrArray *items) {
  bool in_map = cut->text[list->start] == '(';
  g_autofree char *doomed = g_strdup_printf("%s%u", in_map ? "d" : "", cut->axis);
  for (unsigned index = 0, kept = 0; index < items->len; index++)
    if (strcmp(items->pdata[index], doomed) != 0) {
      g_string_append(out, kept++ ? ", " : "");
      append_renumbered(out, cut, items->pdata[index], in_map);
    }
}

static void append_list(GString *out, const Cut *cut, const Token *list, unsigned *next) {
  g_autoptr(GPtrArray) items = list_items(cut->text, list);
  bool is_inner = list->start > 0 && (cut->text[list->start - 1] == '[' ||
                                      strncmp(cut->text + MAX(list->start, 3) - 3, "], ", 3) == 0);
  Treatment guessed =
      is_inner && is_axis_list(items, false) ? DROP_NUMBER : guess(cut, list, items);
  Treatment treatment = vary(cut, list, guessed);
  bool is_nested = items->len && strpbrk(items->pdata[0], "[<") && treatment == DROP_NUMBER;
  g_string_append_c(out, cut->text[list->start]);
  if (is_nested) {
    append_range(out, cut, list->start + 1, list->end - 1, next);
  } else if (treatment == DROP_NUMBER) {
    append_numbered(out, cut, list, items);
  } else {
    if (treatment == DROP_POSITION && cut->axis < items->len)
      g_ptr_array_remove_index(items, cut->axis);
    for (unsigned index = 0; index < items->len; index++)
      g_string_append_printf(out, "%s%s", index ? ", " : "", (char *)items->pdata[index]);
  }
  g_string_append_c(out, cut->text[list->end - 1]);
}

static void append_type(GString *out, const Cut *cut, const Token *type, unsigned *next) {
  bool drops = type->rank >= cut->least_rank;
  if (vary(cut, type, KEEP) != KEEP)
    drops = !drops;
  size_t from = type->end, to = type->end;
  if (drops && cut->axis < type->rank) {
    const Token *size = type + 1 + cut->axis;
    size_t scalable = cut->text[size->start - 1] == '[';
    from = size->start - scalable;
    to = size->end + scalable + 1;
  }
  g_string_append_len(out, cut->text + type->start, (gssize)(from - type->start));
  append_range(out, cut, to, type->end, next); // its layout has a list of strides
}

// Copies a stretch of text with the cut made. `*next` is the first token that may lie in it.
static void append_range(GString *out, const Cut *cut, size_t start, size_t end, unsigned *next) {
  while (*next < cut->tokens->len && token_at(cut, *next)->start < end) {
    const Token *token = token_at(cut, (*next)++);
    if (token->start < start || token->end > end ||
        (token->kind != TOKEN_TYPE && token->kind != TOKEN_LIST))
      continue;
    g_string_append_len(out, cut->text + start, (gssize)(token->start - start));
    (token->kind == TOKEN_TYPE ? append_type : append_list)(out, cut, token, next);
    start = token->end;
  }
  g_string_append_len(out, cut->text + start, (gssize)(end - start));
}

static bool offer_cut(Reduction *reduction, const Cut *cut) {
  g_autoptr(GString) text = g_string_new(NULL);
  append_range(text, cut, 0, strlen(cut->text), &(unsigned){0});
  g_string_replace(text, "[[], ", "[", 0); // a reshape's group that has lost its only axis
  g_string_replace(text, "], []", "]", 0);
  return reduction_offer(reduction, text->str);
}

static bool is_first_of_its_like(const Cut *cut, unsigned index) {
  for (unsigned earlier = 0; earlier < index; earlier++)
    if (reduce_tokens_match(cut->text, token_at(cut, earlier), token_at(cut, index)))
      return false;
  return true;
}

static bool offer_variations(Reduction *reduction, Cut cut) {
  if (offer_cut(reduction, &cut))
    return true;
  for (unsigned index = 0; index < cut.tokens->len && !reduction_is_spent(reduction); index++) {
    cut.varied = token_at(&cut, index);
    unsigned count = cut.varied->kind == TOKEN_LIST ? 2 : cut.varied->kind == TOKEN_TYPE;
    if (count && is_first_of_its_like(&cut, index))
      for (cut.variation = 1; cut.variation <= count; cut.variation++)
        if (offer_cut(reduction, &cut))
          return true;
  }
  return false;
}

// Every vector or tensor becomes one of its elements, and every splat its value.
static bool offer_scalars(Reduction *reduction, const Cut *cut) {
  g_autoptr(GRegex) shaped =
      g_regex_new("(?:vector|tensor)<(?:[][0-9?]+x)*(\\w+)>|dense<\\[*([^]>,]+)[^>]*>", 0, 0, NULL);
  g_autofree char *text = g_regex_replace(shaped, cut->text, -1, 0, "\\1\\2", 0, NULL);
  g_autoptr(GString) mended = g_string_new(text);
  g_string_replace(mended, "true : i1", "true", 0);
  g_string_replace(mended, "false : i1", "false", 0);
  return reduction_offer(reduction, mended->str);
}

static bool lower_one_rank(Reduction *reduction) {
  g_autoptr(GArray) tokens = reduce_tokens(reduction_text(reduction));
  Cut cut = {reduction_text(reduction), tokens};
  uint64_t ranks = 0;
  for (unsigned index = 0; index < tokens->len; index++)
    if (token_at(&cut, index)->kind == TOKEN_TYPE)
      ranks |= UINT64_C(1) << MIN(token_at(&cut, index)->rank, 63);
  if (ranks && offer_scalars(reduction, &cut))
    return true;
  for (cut.least_rank = 1; cut.least_rank < 64; cut.least_rank++)
    for (cut.axis = 0; (ranks >> cut.least_rank & 1) && cut.axis < cut.least_rank; cut.axis++)
      if (offer_variations(reduction, cut))
        return true;
  return false;
}

void reduce_ranks(Reduction *reduction) {
  while (lower_one_rank(reduction))
    continue;
}
