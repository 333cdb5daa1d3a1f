// A program grows from its root. The root's writer asks for operands, some of which are new ops
// that ask for theirs; consumers are then added to its result; and whatever is left unused is
// returned.
#include "corpus/generator.h"

#include "corpus/builder/builder.h"

struct Generator {
  Menu *menu;
  Builder builder;
  GString *text;
  Program program;
};

Generator *generator_new(void) {
  Generator *generator = g_new0(Generator, 1);
  generator->menu = menu_new();
  generator->text = g_string_new(NULL);
  generator->builder = (Builder){.symbols = g_string_new(NULL),
                                 .constants = g_string_new(NULL),
                                 .body = g_string_new(NULL),
                                 .values = g_ptr_array_new_with_free_func(g_free)};
  return generator;
}

void generator_free(Generator *generator) {
  Builder *b = &generator->builder;
  g_string_free(b->symbols, true);
  g_string_free(b->constants, true);
  g_string_free(b->body, true);
  g_ptr_array_unref(b->values);
  g_string_free(generator->text, true);
  menu_free(generator->menu);
  g_free(generator);
}

unsigned generator_op_count(const Generator *generator) {
  return menu_named(generator->menu, NULL)->len;
}

const char *generator_op_name(const Generator *generator, unsigned index) {
  return ((const Op *)menu_named(generator->menu, NULL)->pdata[index])->name;
}

bool generator_knows(const Generator *generator, const char *op_or_dialect) {
  return menu_named(generator->menu, op_or_dialect);
}

static void start_program(Builder *b, const Menu *menu, Choices *choices, const Scope *scope) {
  *b = (Builder){.menu = menu,
                 .choices = choices,
                 .scope = scope,
                 .symbols = g_string_truncate(b->symbols, 0),
                 .constants = g_string_truncate(b->constants, 0),
                 .body = g_string_truncate(b->body, 0),
                 .out = b->body,
                 .values = b->values};
  unsigned options = MIN(scope->neighbours + 1, G_N_ELEMENTS(NEIGHBOUR_WEIGHTS));
  b->budget =
      (int)(walking(b) ? scope->neighbours : choices_weighted(choices, NEIGHBOUR_WEIGHTS, options));
  draw_style(b);
}

static const Op *draw_op(Builder *b, const GPtrArray *ops) {
  return ops->pdata[choices_variant(b->choices, ops->len)];
}

static Request draw_request(Builder *b, const Recipe *recipe) {
  // Where both directions take the same types, the second would only repeat a walk.
  bool forward = recipe->takes && (!recipe->gives || walking(b) || !chance(b, EVEN));
  Request request = {.forward = forward, .root = true};
  request.type = draw_type(b, forward ? recipe->takes : recipe->gives, recipe->minimum_rank,
                           recipe->maximum_rank ? recipe->maximum_rank : MAXIMUM_RANK);
  return request;
}

// Returns the enclosing op's result if the root found a place in its body.
static Value *write_enclosed(Builder *b, const Op *root, const Request *request) {
  const Op *host = draw_op(b, menu_enclosing(b->menu));
  Request outer = {.type = request->type, .root = true};
  if (!op_accepts(host, &outer.type, false))
    outer = draw_request(b, host->recipe);
  b->guest = root;
  b->guest_request = *request;
  b->budget--;
  Value *result = write_op(b, host, &outer, NULL);
  bool placed = !b->guest;
  b->guest = NULL;
  return placed ? result : NULL;
}

static Value *write_root(Builder *b, const Op *root) {
  Value *result = NULL;
  for (int i = 0; !result && i < (walking(b) ? 1 : 2 * ATTEMPTS); i++) {
    Request request = draw_request(b, root->recipe);
    if (i == 0 && b->budget > 0 && chance(b, ENCLOSED_ROOT))
      result = write_enclosed(b, root, &request);
    if (!result)
      result = write_op(b, root, &request, NULL);
  }
  return result;
}

static bool is_inner_result(const Value *value, const void *unused) {
  (void)unused;
  return value->uses > 0 && !value->is_argument && !value->is_constant;
}

static void add_consumers(Builder *b, Value *result) {
  Value *last = result;
  while (last && (b->partner || (b->budget > 0 && chance(b, CONSUMER)))) {
    last = consume(b, last != result && chance(b, SECOND_USER) ? result : last);
    b->partner = NULL;
  }
  Value *shared = chance(b, SECOND_USER) ? find_value(b, is_inner_result, NULL) : NULL;
  if (shared && !(chance(b, EVEN) && consume(b, shared)))
    shared->uses = 0;
}

static void add_hint(InputHints *hints, const Value *argument) {
  if (hints->count == HINT_MAXIMUM_ARGUMENTS)
    return;
  ArgumentHint *hint = &hints->arguments[hints->count++];
  *hint = (ArgumentHint){.has_value = argument->known,
                         .value = argument->low,
                         .has_sizes = type_in(&argument->type, SHAPED | OF_ANY)};
  for (int i = 0; i < argument->type.rank; i++)
    hint->sizes[i] = argument->type.sizes[i];
}

static void finish_program(Builder *b, GString *text, Program *program) {
  Values returned = {0};
  observe_values(b, 0, &returned);
  b->out = g_string_truncate(text, 0);
  emit(b, "$sfunc.func @f(", b->symbols->str);
  program->hints.count = 0;
  program->hints.vscale = b->vscale;
  for (int i = 0; i < b->value_count; i++) {
    if (!value_at(b, i)->is_argument)
      continue;
    emit(b, program->hints.count ? ", $a" : "$a", value_at(b, i));
    add_hint(&program->hints, value_at(b, i));
  }
  emit(b, ") -> ($Y) {\n$s$sreturn $U\n}\n", &returned, b->constants->str, b->body->str, &returned);
  program->text = text->str;
  program->length = text->len;
}

const Program *generator_write(Generator *generator, Choices *choices, Focus focus,
                               const Scope *scope) {
  Builder *b = &generator->builder;
  start_program(b, generator->menu, choices, scope);
  const GPtrArray *roots = menu_named(b->menu, focus.root);
  const GPtrArray *partners = focus.partner ? menu_named(b->menu, focus.partner) : NULL;
  const Op *root = draw_op(b, roots ? roots : menu_named(b->menu, NULL));
  b->partner = partners ? draw_op(b, partners) : NULL;
  Value *result = write_root(b, root);
  if (result) {
    result->is_root = true;
    b->current = root;
    add_consumers(b, result);
  }
  finish_program(b, generator->text, &generator->program);
  return &generator->program;
}
