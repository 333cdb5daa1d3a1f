// The mutations. Those of sizes and element types change every occurrence at once, as changing one
// would hardly ever verify.
#include "corpus/mutation/seed.h"

#include <string.h>

#include "corpus/builder/ratios.h"

typedef struct {
  const Seed *seed;
  Choices *choices;
  GArray *edits;
  InputHints *hints;
  unsigned added_arguments;
} Mutation;

// Each ends in a null. An empty word removes a flag.
static const char *const word_groups[][16] = {
    {"true", "false"},
    {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"},
    {"oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "une", "uno"},
    {"add", "mul", "minsi", "maxsi", "minui", "maxui", "and", "or", "xor", "minnumf", "maxnumf",
     "minimumf", "maximumf"},
    {"nsw", "nuw", "none"},
    {"fast", "nnan", "ninf", "nsz", "reassoc", "contract"},
    {"parallel", "reduction"},
    {"floordiv", "ceildiv", "mod"},
    {"cast_signed", "cast_unsigned"},
    {"nofold", ""},
    {"disjoint", ""},
    {"exact", ""},
    {"arith.addi", "arith.subi", "arith.muli", "arith.andi", "arith.ori", "arith.xori",
     "arith.maxsi", "arith.minsi", "arith.maxui", "arith.minui", "arith.shli", "arith.shrsi",
     "arith.shrui"},
    {"arith.divsi", "arith.divui", "arith.remsi", "arith.remui", "arith.ceildivsi",
     "arith.ceildivui", "arith.floordivsi"},
    {"arith.addf", "arith.subf", "arith.mulf", "arith.divf", "arith.maximumf", "arith.minimumf",
     "arith.maxnumf", "arith.minnumf"},
    {"arith.negf", "math.absf", "math.exp", "math.sqrt", "math.ceil", "math.floor"},
    {"arith.extsi", "arith.extui"},
    {"arith.sitofp", "arith.uitofp"},
    {"arith.fptosi", "arith.fptoui"},
    {"arith.mulsi_extended", "arith.mului_extended"},
    {"index.add", "index.sub", "index.mul", "index.and", "index.or", "index.xor", "index.maxs",
     "index.mins", "index.maxu", "index.minu"},
    {"linalg.add", "linalg.sub", "linalg.mul", "linalg.div", "linalg.max", "linalg.min"},
    {"vector.maskedload", "vector.expandload"},
    {"vector.maskedstore", "vector.compressstore"},
    {"arith.index_cast", "arith.index_castui"},
    {"affine.min", "affine.max"},
    {"memref.alloc", "memref.alloca"},
};

int seed_word_group(const char *word) {
  for (unsigned group = 0; group < G_N_ELEMENTS(word_groups); group++)
    if (g_strv_contains(word_groups[group], word))
      return (int)group;
  return -1;
}

static unsigned below(Mutation *m, unsigned count) { return choices_pick(m->choices, count); }
#define ONE_OF(m, array) ((array)[below(m, G_N_ELEMENTS(array))])

static const Place *draw_place(Mutation *m, const GArray *places) {
  return places->len ? &g_array_index(places, Place, below(m, places->len)) : NULL;
}

static const Token *draw_token(Mutation *m, TokenKind kind) {
  const Token *tokens = (const Token *)m->seed->tokens->data;
  unsigned count = 0;
  for (unsigned i = 0; i < m->seed->tokens->len; i++)
    count += tokens[i].kind == kind;
  for (unsigned i = 0, skip = count ? below(m, count) : 0; i < m->seed->tokens->len; i++)
    if (tokens[i].kind == kind && skip-- == 0)
      return &tokens[i];
  return NULL;
}

static int64_t number_near(Mutation *m, double value) {
  int64_t number = (int64_t)CLAMP(value, G_MININT32, G_MAXINT32);
  const int64_t near[] = {number + 1, number - 1, 0, 1, 2, 3, number * 2, number / 2, -1};
  return ONE_OF(m, near);
}

static void change_integer(Mutation *m) {
  const Token *token = draw_token(m, TOKEN_INTEGER);
  if (!token)
    return;
  // Verifiers tend to index with an attribute before they check its sign.
  bool is_data =
      token->value < 0 ||
      strchr("t<", m->seed->text[token->start - 1 - (m->seed->text[token->start - 1] == ' ')]);
  int64_t number = number_near(m, token->value);
  edits_add(m->edits, token->start, token->end, "%" G_GINT64_FORMAT,
            is_data ? number : ABS(number));
}

static void change_float(Mutation *m) {
  static const char *const floats[] = {"0.0", "-0.0", "1.0",      "-1.0",
                                       "0.5", "2.0",  "1.0e+400", "-1.0e+400"};
  const Token *token = draw_token(m, TOKEN_FLOAT);
  if (token)
    edits_add(m->edits, token->start, token->end, "%s", ONE_OF(m, floats));
}

// Gives a size another value, makes it dynamic or scalable, or makes dynamic sizes static.
static void change_size(Mutation *m) {
  const Token *chosen = draw_token(m, TOKEN_SIZE), *tokens = (const Token *)m->seed->tokens->data;
  if (!chosen)
    return;
  bool hide = chosen->value >= 0 && choices_chance(m->choices, OFTEN);
  bool integers_too = !hide && chosen->value > 1 && !choices_chance(m->choices, OFTEN);
  int64_t size = number_near(m, chosen->value);
  size = MAX(size, 1);
  bool in_vector = false;
  for (const Token *token = tokens; token < tokens + m->seed->tokens->len; token++) {
    if (token->kind == TOKEN_TYPE)
      in_vector = m->seed->text[token->start] == 'v';
    if (token->value != chosen->value ||
        (token->kind != TOKEN_SIZE && !(integers_too && token->kind == TOKEN_INTEGER)))
      continue;
    if (!hide)
      edits_add(m->edits, token->start, token->end, "%" G_GINT64_FORMAT, size);
    else if (!in_vector)
      edits_add(m->edits, token->start, token->end, "?");
    else if (size % 2 && m->seed->text[token->end] == 'x')
      edits_add(m->edits, token->start, token->end, "[%.0f]", token->value);
  }
}

// Swaps two neighbouring entries of a list: a permutation, an affine map's results, or offsets.
static void swap_entries(Mutation *m) {
  const Token *list = draw_token(m, TOKEN_LIST);
  if (!list || list->end - list->start < 2)
    return;
  g_autofree char *inside = g_strndup(m->seed->text + list->start + 1, list->end - list->start - 2);
  g_auto(GStrv) entries = g_strsplit(inside, ", ", -1);
  unsigned count = g_strv_length(entries);
  if (count < 2)
    return;
  char **pair = entries + below(m, count - 1), *first = pair[0];
  pair[0] = pair[1];
  pair[1] = first;
  g_autofree char *swapped = g_strjoinv(", ", entries);
  edits_add(m->edits, list->start + 1, list->end - 1, "%s", swapped);
}

static void change_word(Mutation *m) {
  const Place *word = draw_place(m, m->seed->words);
  if (!word)
    return;
  const char *const *group = word_groups[word->index];
  edits_add(m->edits, word->start, word->end, "%s", group[below(m, g_strv_length((char **)group))]);
}

static void change_element(Mutation *m) {
  static const char *const integers[] = {"i8", "i1", "i16", "i32", "i64", "i4"}, *const floats[] = {
                                                                                     "f16", "f32",
                                                                                     "f64", "bf16"};
  const Place *chosen = draw_place(m, m->seed->elements),
              *places = (const Place *)m->seed->elements->data;
  if (!chosen)
    return;
  const char *text = m->seed->text,
             *other = text[chosen->start] == 'i' ? ONE_OF(m, integers) : ONE_OF(m, floats);
  size_t length = chosen->end - chosen->start;
  for (const Place *place = places; place < places + m->seed->elements->len; place++)
    if (place->end - place->start == length &&
        memcmp(text + place->start, text + chosen->start, length) == 0)
      edits_add(m->edits, place->start, place->end, "%s", other);
}

static const SeedValue *value_of(const Mutation *m, const Place *use) {
  return &g_array_index(m->seed->values, SeedValue, use->index);
}

static void use_other_value(Mutation *m) {
  const Place *use = draw_place(m, m->seed->uses);
  unsigned count = m->seed->values->len;
  for (unsigned i = 0, start = use ? below(m, count) : 0; use && i < count; i++) {
    const SeedValue *other = &g_array_index(m->seed->values, SeedValue, (start + i) % count);
    if (other != value_of(m, use) && other->type == value_of(m, use)->type &&
        !other->is_ambiguous && other->defined_at && other->defined_at < use->start) {
      edits_add(m->edits, use->start, use->end, "%s", other->name);
      return;
    }
  }
}

// Returns the number in its name `%hidden_N`.
static unsigned add_argument(Mutation *m, const char *type, ArgumentHint hint) {
  unsigned position = m->seed->argument_count + m->added_arguments++;
  edits_add(m->edits, m->seed->arguments_end, m->seed->arguments_end, "%s%%hidden_%u: %s",
            position ? ", " : "", position, type);
  if (position < HINT_MAXIMUM_ARGUMENTS)
    m->hints->arguments[m->hints->count++] = hint;
  return position;
}

// Hides an operand behind a new argument, which is hinted to have its value if that is known.
static void use_argument(Mutation *m) {
  const Place *use = draw_place(m, m->seed->uses);
  if (!use)
    return;
  const SeedValue *value = value_of(m, use);
  ArgumentHint hint = {.has_value = value->is_known, .value = value->number};
  edits_add(m->edits, use->start, use->end, "%%hidden_%u", add_argument(m, value->type, hint));
}

// The type itself, or what follows its sizes. Null for an element that is no number.
static const char *element_of(const char *type) {
  const char *sizes = strchr(type, '<');
  return sizes ? strpbrk(sizes, "ibf") : type;
}

static void use_constant(Mutation *m) {
  const Place *use = draw_place(m, m->seed->uses);
  if (!use)
    return;
  const char *type = value_of(m, use)->type, *element = element_of(type);
  bool shaped = element != type;
  if (!element)
    return;
  unsigned number = m->edits->len;
  edits_add(m->edits, use->start, use->end, "%%fixed_%u", number);
  edits_add(m->edits, m->seed->body_start, m->seed->body_start,
            "\n%%fixed_%u = arith.constant %s%u%s%s : %s", number, shaped ? "dense<" : "",
            below(m, 3), element[0] == 'i' ? "" : ".0", shaped ? ">" : "", type);
}

static void add_user(Mutation *m) {
  const Place *use = draw_place(m, m->seed->uses);
  if (!use || !value_of(m, use)->is_outermost || !m->seed->last_line)
    return;
  const SeedValue *value = value_of(m, use);
  unsigned number = m->edits->len;
  size_t first_line = strcspn(m->seed->text, "\n");
  edits_add(m->edits, first_line, first_line, "\nfunc.func private @user_%u(%s)", number,
            value->type);
  edits_add(m->edits, m->seed->last_line, m->seed->last_line,
            "\nfunc.call @user_%u(%s) : (%s) -> ()", number, value->name, value->type);
}

static size_t line_start(const Mutation *m, size_t position) {
  const char *newline = memrchr(m->seed->text, '\n', position);
  return newline ? newline + 1 - m->seed->text : 0;
}

// Tests hold what a pattern must match, and seldom an op in between that it might overlook.
static void slip_in_op(Mutation *m) {
  const Place *use = draw_place(m, m->seed->uses);
  const SeedValue *value = use ? value_of(m, use) : NULL;
  const char *element = use ? element_of(value->type) : NULL;
  if (!element || g_str_has_prefix(value->type, "memref"))
    return;
  size_t line = line_start(m, use->start);
  unsigned number = m->edits->len;
  edits_add(m->edits, line, line, "%%slipped_%u = %s %s : %s\n", number,
            element[0] == 'i' ? "math.absi" : "arith.negf", value->name, value->type);
  edits_add(m->edits, use->start, use->end, "%%slipped_%u", number);
}

// The line of some op whose name begins so, from that name on. For the caller to free; null if
// there is none.
static char *draw_op_line(Mutation *m, const char *prefix, size_t *start) {
  const char *text = m->seed->text;
  unsigned count = 0;
  for (const char *at = text; (at = strstr(at, prefix)); at++)
    count++;
  if (!count)
    return NULL;
  const char *at = strstr(text, prefix);
  for (unsigned skip = below(m, count); skip > 0; skip--)
    at = strstr(at + 1, prefix);
  *start = at - text;
  return g_strndup(at, strcspn(at, "\n"));
}

static void add_flag(Mutation *m) {
  static const char *const integer[] = {"overflow<nsw>", "overflow<nuw>"};
  static const char *const floating[] = {"fastmath<fast>", "fastmath<nnan,ninf>", "fastmath<nsz>"};
  size_t start;
  g_autofree char *line = draw_op_line(m, " arith.", &start);
  const char *types = line ? strstr(line, " : ") : NULL,
             *element = types ? element_of(types + 3) : NULL;
  if (!element || !strchr(line, '%'))
    return;
  start += types - line;
  edits_add(m->edits, start, start, " %s",
            element[0] == 'i' ? ONE_OF(m, integer) : ONE_OF(m, floating));
}

// A transfer gets a mask of its vector's shape, which is right unless its map permutes.
static void add_mask(Mutation *m) {
  size_t start;
  g_autofree char *line = draw_op_line(m, " vector.transfer_", &start);
  const char *vector = line ? strstr(line, "vector<") : NULL;
  const char *element = vector ? element_of(vector) : NULL,
             *end = line ? strpbrk(line, "{:") : NULL;
  if (!element || !end)
    return;
  g_autofree char *type = g_strdup_printf("%.*si1>", (int)(element - vector), vector);
  start += end - 1 - line;
  edits_add(m->edits, start, start, ", %%hidden_%u", add_argument(m, type, (ArgumentHint){0}));
}

void seed_mutate(const Seed *seed, Choices *choices, GArray *edits, InputHints *hints) {
  static void (*const mutations[])(Mutation *) = {
      change_integer, change_float,    change_size,  swap_entries, change_word,
      change_element, use_other_value, use_argument, use_constant, add_user,
      slip_in_op,     add_flag,        add_mask};
  G_STATIC_ASSERT(G_N_ELEMENTS(mutations) == G_N_ELEMENTS(MUTATION_WEIGHTS));
  Mutation mutation = {seed, choices, edits, hints};
  unsigned count =
      choices_weighted(choices, MUTATION_COUNT_WEIGHTS, G_N_ELEMENTS(MUTATION_COUNT_WEIGHTS));
  for (unsigned i = 0; i < count; i++) {
    ChoiceRecord outer = choices_enter(choices);
    // Many seeds have no place for a given sort of mutation.
    for (unsigned before = edits->len, attempt = 0; edits->len == before && attempt < ATTEMPTS;
         attempt++)
      mutations[choices_weighted(choices, MUTATION_WEIGHTS, G_N_ELEMENTS(mutations))](&mutation);
    choices_leave(choices, outer);
  }
}
