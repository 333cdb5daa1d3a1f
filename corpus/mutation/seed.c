// Makes a seed of a module: shrinks its sizes, prints it, and finds the places to mutate.
#include "corpus/mutation/seed.h"

#include "core/ir.h"

enum {
  LARGEST_COUNT = 1024, // of a type's elements, above which a seed is shrunk
  SHRINK_ATTEMPTS = 24,
  GUESSED_SIZE = 4, // tests seldom say what a dynamic size or an index is; these mostly fit
  GUESSED_INDEX = 1,
};

static const Token *token_at(const GArray *tokens, unsigned index) {
  return &g_array_index(tokens, Token, index);
}

// The greatest size below `ceiling` in any type with too many elements, or 0.
static double largest_size(const GArray *tokens, double ceiling) {
  double largest = 0;
  for (unsigned i = 0; i < tokens->len; i++) {
    double count = 1, own = 0;
    for (unsigned d = 1; token_at(tokens, i)->kind == TOKEN_TYPE && d <= token_at(tokens, i)->rank;
         d++) {
      double size = token_at(tokens, i + d)->value;
      count *= MAX(size, 1);
      own = size < ceiling ? MAX(own, size) : own;
    }
    largest = count > LARGEST_COUNT ? MAX(largest, own) : largest;
  }
  return largest;
}

// Divides a size and its multiples wherever they occur, so that products and bounds still agree.
static void divide_multiples(const GArray *tokens, int64_t size, GArray *edits) {
  int64_t smaller = size % 32 == 0 && size > 32 ? size / 8 : size % 2 == 0 ? size / 2 : 3;
  for (unsigned i = 0; i < tokens->len; i++) {
    const Token *token = token_at(tokens, i);
    if ((token->kind == TOKEN_SIZE || token->kind == TOKEN_INTEGER) && token->value > 0 &&
        token->value < G_MAXINT32 && (int64_t)token->value % size == 0)
      edits_add(edits, token->start, token->end, "%" G_GINT64_FORMAT,
                (int64_t)token->value / size * smaller);
  }
}

static MlirOperation parse(Session *session, const GString *text) {
  return session_parse(session, text->str, text->len, "seed", NULL);
}

// Without aliases, so that every use of a map or type can change by itself.
static MlirAsmState print(MlirOperation module, GString *text) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsUseLocalScope(flags);
  MlirAsmState state = mlirAsmStateCreateForOperation(module, flags);
  // The names are the state's either way, and MLIR 21 prints the op twice when given a state.
  mlirOperationPrintWithFlags(module, flags, ir_append, g_string_truncate(text, 0));
  mlirOpPrintingFlagsDestroy(flags);
  return state;
}

// Returns the smallest version that it finds to parse, or null if not even the text does.
static MlirOperation parse_shrunk(Session *session, GString *text) {
  MlirOperation best = parse(session, text);
  g_autoptr(GArray) edits = edits_new();
  g_autoptr(GString) candidate = g_string_new(NULL);
  double ceiling = G_MAXINT32;
  for (int attempt = 0; best.ptr && attempt < SHRINK_ATTEMPTS; attempt++) {
    g_autoptr(GArray) tokens = reduce_tokens(text->str);
    double size = largest_size(tokens, ceiling);
    if (size <= GUESSED_SIZE)
      break;
    divide_multiples(tokens, (int64_t)size, edits);
    edits_apply(edits, text->str, candidate);
    MlirOperation smaller = parse(session, candidate);
    if (!smaller.ptr) {
      ceiling = size;
      continue;
    }
    mlirOperationDestroy(best);
    best = smaller;
    g_string_assign(text, candidate->str);
  }
  return best;
}

static void add_value(Seed *seed, MlirValue value, MlirAsmState state, bool is_outermost) {
  g_autoptr(GString) name = g_string_new(NULL);
  mlirValuePrintAsOperand(value, state, ir_append, name);
  g_autofree char *type = ir_type_text(mlirValueGetType(value));
  SeedValue entry = {g_intern_string(name->str), g_intern_string(type),
                     .is_outermost = is_outermost};
  MlirOperation definition = ir_definition(value);
  MlirAttribute constant = ir_is(definition, "arith.constant") ? ir_attribute(definition, "value")
                                                               : (MlirAttribute){NULL};
  if (constant.ptr && mlirAttributeIsAInteger(constant) &&
      mlirTypeIsAIndex(mlirValueGetType(value))) {
    entry.is_known = true;
    entry.number = mlirIntegerAttrGetValueInt(constant);
  }
  g_array_append_val(seed->values, entry);
}

static void add_values(Seed *seed, MlirOperation op, MlirAsmState state, bool is_function) {
  for (intptr_t region = 0; region < mlirOperationGetNumRegions(op); region++) {
    bool is_outermost = is_function;
    for (MlirBlock block = ir_block(op, region); block.ptr;
         block = mlirBlockGetNextInRegion(block)) {
      for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++)
        add_value(seed, mlirBlockGetArgument(block, i), state, is_outermost);
      IR_FOR_EACH_OP(inner, block) {
        for (intptr_t i = 0; i < mlirOperationGetNumResults(inner); i++)
          add_value(seed, mlirOperationGetResult(inner, i), state, is_outermost);
        add_values(seed, inner, state, false);
      }
      is_outermost = false;
    }
  }
}

static void guess_hints(Seed *seed, MlirBlock entry) {
  seed->argument_count = mlirBlockGetNumArguments(entry);
  seed->hints.count = MIN(seed->argument_count, HINT_MAXIMUM_ARGUMENTS);
  for (unsigned i = 0; i < seed->hints.count; i++) {
    MlirType type = mlirValueGetType(mlirBlockGetArgument(entry, i));
    ArgumentHint *hint = &seed->hints.arguments[i];
    *hint = (ArgumentHint){.has_value = mlirTypeIsAIndex(type), .value = GUESSED_INDEX};
    hint->has_sizes = (mlirTypeIsARankedTensor(type) || mlirTypeIsAMemRef(type)) &&
                      mlirShapedTypeGetRank(type) <= HINT_MAXIMUM_RANK;
    for (intptr_t d = 0; hint->has_sizes && d < mlirShapedTypeGetRank(type); d++)
      hint->sizes[d] =
          mlirShapedTypeIsDynamicDim(type, d) ? GUESSED_SIZE : mlirShapedTypeGetDimSize(type, d);
  }
}

// The first mention of a name is taken for its definition.
static void add_mention(Seed *seed, GHashTable *by_name, const char *name, Place place) {
  SeedValue *value = g_hash_table_lookup(by_name, name);
  if (!value)
    return;
  place.index = value - (SeedValue *)seed->values->data;
  if (value->defined_at || strchr(name, '#'))
    g_array_append_val(seed->uses, place);
  if (!value->defined_at)
    value->defined_at = strchrnul(seed->text + place.start, '\n') - seed->text;
}

static void find_places(Seed *seed, size_t start) {
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (unsigned i = 0; i < seed->values->len; i++) {
    SeedValue *value = &g_array_index(seed->values, SeedValue, i);
    value->is_ambiguous = !g_hash_table_insert(by_name, (void *)value->name, value);
  }
  // A value, an element type (also after the `x` of a shape), or a word.
  g_autoptr(GRegex) names = g_regex_new(
      "[%@^][-\\w.$#]+|(?:(?<=x)|\\b)(b?f\\d+|i\\d+)\\b|\\b[a-wyz][\\w.]*", G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(names, seed->text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    int from, to, group;
    g_match_info_fetch_pos(match, 0, &from, &to);
    g_autofree char *name = g_match_info_fetch(match, 0);
    Place place = {from, to};
    if (g_match_info_get_match_count(match) > 1) {
      g_array_append_val(seed->elements, place);
    } else if (name[0] == '%' && place.start > start) {
      add_mention(seed, by_name, name, place);
    } else if ((group = seed_word_group(name)) >= 0) {
      place.index = group;
      g_array_append_val(seed->words, place);
    }
  }
}

static void find_landmarks(Seed *seed) {
  static const char header[] = "func.func @f(";
  const char *text = seed->text, *start = g_strrstr(text, header), *at = start + strlen(header);
  for (int depth = 1; (depth += (*at == '(') - (*at == ')')) > 0 && at[1];)
    at++;
  seed->arguments_end = at - text;
  seed->body_start = strchrnul(at, '\n') - text;
  const char *last_return = g_strrstr(start, "\n    return");
  seed->last_line = last_return ? (size_t)(last_return - text) : 0;
  find_places(seed, start - text);
}

char *seed_shrunk_text(Session *session, MlirOperation module) {
  g_autoptr(GString) text = g_string_new(NULL);
  mlirAsmStateDestroy(print(module, text));
  MlirOperation shrunk = parse_shrunk(session, text);
  if (!shrunk.ptr)
    return NULL;
  mlirOperationDestroy(shrunk);
  return g_strdup(text->str);
}

MlirOperation seed_function(MlirOperation module) {
  MlirOperation last = {NULL};
  IR_FOR_EACH_OP(op, ir_block(module, 0)) {
    last = op;
  }
  return last;
}

Seed *seed_new(MlirOperation module) {
  g_autoptr(GString) text = g_string_new(NULL);
  MlirOperation function = seed_function(module);
  MlirAsmState state = print(module, text);
  Seed *seed = g_new(Seed, 1);
  *seed = (Seed){g_strdup(text->str),
                 reduce_tokens(text->str),
                 g_array_new(false, false, sizeof(SeedValue)),
                 g_array_new(false, false, sizeof(Place)),
                 g_array_new(false, false, sizeof(Place)),
                 g_array_new(false, false, sizeof(Place))};
  add_values(seed, function, state, true);
  guess_hints(seed, ir_block(function, 0));
  find_landmarks(seed);
  mlirAsmStateDestroy(state);
  return seed;
}

void seed_free(Seed *seed) {
  g_free(seed->text);
  g_array_unref(seed->tokens);
  g_array_unref(seed->values);
  g_array_unref(seed->uses);
  g_array_unref(seed->words);
  g_array_unref(seed->elements);
  g_free(seed);
}
