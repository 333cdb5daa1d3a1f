#include "verify/literal.h"

#include "core/ir.h"
#include "semantics/memory.h"
#include "semantics/text.h"

enum { MOST_FILLED = 1 << 20 };

typedef struct {
  Run *run;
  World *world;
  unsigned number;
  const char *text;
  Shape shape;
  Wide sizes[MOST_RANK]; // -1 until a list gives it
  GArray *elements;
} Literal;

typedef struct {
  Bits bits;
  bool is_poison;
} Given;

static bool skip(Literal *literal, const char *token) {
  while (g_ascii_isspace(*literal->text))
    literal->text++;
  bool is_there = g_str_has_prefix(literal->text, token);
  literal->text += is_there ? strlen(token) : 0;
  return is_there;
}

static void read_scalar(Literal *literal) {
  Given given = {0, skip(literal, "poison")};
  const char *end = given.is_poison
                        ? literal->text
                        : text_read_scalar(literal->text, literal->shape.type, &given.bits);
  if (!end)
    terms_fail(literal->run->terms, "expected a number of its element type at '%.20s'",
               literal->text);
  literal->text = end;
  g_array_append_val(literal->elements, given);
}

static void read_list(Literal *literal, unsigned d) {
  Terms *terms = literal->run->terms;
  if (d == literal->shape.rank) {
    read_scalar(literal);
    return;
  }
  if (!skip(literal, "["))
    terms_fail(terms, "expected '[' at '%.20s', as its rank is %u", literal->text,
               literal->shape.rank);
  Wide count = 0;
  for (; !skip(literal, "]"); count++) {
    if (count && !skip(literal, ","))
      terms_fail(terms, "expected ',' or ']' at '%.20s'", literal->text);
    read_list(literal, d + 1);
  }
  if (literal->sizes[d] >= 0 && literal->sizes[d] != count)
    terms_fail(terms, "dimension %u has %lld elements where %lld are needed", d, (long long)count,
               (long long)literal->sizes[d]);
  literal->sizes[d] = count;
}

static void set_element(Literal *literal, const Value *argument, const Walk *walk, Given given) {
  Run *run = literal->run;
  InputKey key = {{.role = ROLE_VALUE, .number = literal->number}};
  Bits at[MOST_RANK] = {0};
  unsigned count = argument->rank;
  for (unsigned d = 0; d < count; d++)
    at[d] = (Bits)walk->position[d];
  if (argument->kind == VALUE_MEMREF) {
    key = (InputKey){{.role = ROLE_MEMORY, .number = storage_heap(run, argument->type)->key}};
    at[0] = 0;
    at[1] = argument->view->origin->bits + memref_linear(run->terms, argument, walk->index)->bits;
    count = 2;
  }
  bool is_index = argument->type.format == FORMAT_INDEX;
  world_set(literal->world, &(InputType){key.key}, count, at,
            is_index ? (Bits)bits_signed(given.bits, argument->type.width) : given.bits);
  key.is_poison = true;
  world_set(literal->world, &(InputType){key.key}, count, at, given.is_poison);
}

static void read_literal(void *data) {
  Literal *literal = data;
  Run *run = literal->run;
  MlirValue argument = mlirBlockGetArgument(ir_block(run->subject.function, 0), literal->number);
  literal->shape = shape_of(run, mlirValueGetType(argument));
  if (literal->shape.is_unranked)
    terms_fail(run->terms, "an unranked argument cannot be given");
  for (unsigned d = 0; d < literal->shape.rank; d++)
    literal->sizes[d] = literal->shape.sizes[d] ? literal->shape.sizes[d]->low : -1;
  skip(literal, "");
  bool is_splat = *literal->text != '[';
  read_list(literal, is_splat ? literal->shape.rank : 0);
  if (skip(literal, "") && *literal->text)
    terms_fail(run->terms, "unexpected '%.20s' at its end", literal->text);
  for (unsigned d = 0; d < literal->shape.rank && !is_splat; d++) {
    InputKey key = {{.role = ROLE_SIZE, .number = literal->number, .part = d}};
    world_set(literal->world, &(InputType){key.key}, 0, NULL, (Bits)MAX(literal->sizes[d], 0));
  }
  const Value *value = run_argument(run, literal->number, argument);
  if (sizes_count(value->rank, value->sizes, MOST_FILLED) < 0)
    terms_fail(run->terms, "it has over %d elements", MOST_FILLED);
  unsigned next = 0;
  for (Walk walk = walk_start(run, value->rank, value->sizes); walk_next(run, &walk);
       next += !is_splat)
    set_element(literal, value, &walk, g_array_index(literal->elements, Given, next));
}

char *literals_read(Run *run, char *const *texts, World *world) {
  intptr_t count = mlirBlockGetNumArguments(ir_block(run->subject.function, 0));
  for (unsigned i = 0; texts[i]; i++) {
    if (i >= count)
      return g_strdup_printf("the function takes only %ld arguments", count);
    g_autoptr(GArray) elements = g_array_new(false, false, sizeof(Given));
    Literal literal = {run, world, i, texts[i], .elements = elements};
    if (strcmp(texts[i], "_") != 0 && !terms_attempt(run->terms, read_literal, &literal))
      return g_strdup_printf("argument %u: %s", i, run->terms->failure);
  }
  return NULL;
}
