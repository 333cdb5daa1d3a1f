// Branches: the structured ones of scf and memref, and the jumps of cf.
#include "corpus/ops/control.h"

static Value *write_if(Builder *b, const Request *request) {
  Value *condition = condition_operand(b);
  Payload payload = draw_payload(b, request, false);
  Values results = begin_op_like(b, &payload.values);
  emit(b, "scf.if $v -> ($Y) {\n", condition, &results);
  finish_body(b, open_region(b, false), &payload, "scf.yield");
  if (results.count || chance(b, EVEN)) {
    emit(b, " else {\n");
    finish_body(b, open_region(b, false), &payload, "scf.yield");
  }
  b->echo.condition = condition;
  return end_control(b, &payload, &results);
}

// The cases are consecutive numbers from the one returned.
static int draw_cases(Builder *b, int *count) {
  *count = (1 + pick(b, 4)) % 4;
  return chance(b, CORNER) ? -1 : 0;
}

static Value *write_index_switch(Builder *b, const Request *request) {
  int count, first = draw_cases(b, &count);
  Value *selector = index_within(b, first, first + count);
  Payload payload = draw_payload(b, request, false);
  Values results = begin_op_like(b, &payload.values);
  emit(b, results.count ? "scf.index_switch $v -> $Y" : "scf.index_switch $v", selector, &results);
  for (int i = 0; i <= count; i++) {
    emit(b, i < count ? "\ncase $d {\n" : "\ndefault {\n", first + i);
    finish_body(b, open_region(b, false), &payload, "scf.yield");
  }
  return end_control(b, &payload, &results);
}

// An op that runs its body once. The recipe's text is the terminator.
static Value *write_block(Builder *b, const Request *request) {
  Payload payload = draw_payload(b, request, false);
  Values results = begin_op_like(b, &payload.values);
  bool pinned = request->recipe->variant && chance(b, CORNER);
  emit(b, "$s -> ($Y) $s{\n", request->name, &results, pinned ? "no_inline " : "");
  Region region = open_region(b, false);
  // What an allocation scope is for.
  if (!request->recipe->variant && request->type.kind != KIND_MEMREF && chance(b, EVEN)) {
    Type scratch = draw_type(b, MEMREFS, 0, 2);
    write_named(b, "memref.alloca", &scratch);
  }
  finish_body(b, region, &payload, request->recipe->text);
  return end_control(b, &payload, &results);
}

enum { ONE_WAY, TWO_WAY, MANY_WAY, DEAD_END };

// One successor of a jump: the joining block itself, or a block of its own that leads there.
typedef struct {
  int label;
  Values passed;
} Edge;

static Edge draw_edge(Builder *b, const Payload *payload, int join, const Edge *previous) {
  if (previous && chance(b, CORNER))
    return *previous;
  Edge edge = {.label = chance(b, OFTEN) ? join : b->label_count++};
  if (edge.label == join || chance(b, EVEN))
    edge.passed = operands_like(b, &payload->values, ROLE_MAIN);
  return edge;
}

static void emit_edge(Builder *b, const char *prefix, const Edge *edge) {
  emit(b, edge->passed.count ? "$s^bb$d($U)" : "$s^bb$d", prefix, edge->label, &edge->passed);
}

static void emit_switch(Builder *b, Value *selector, int first, const Edge *edges, int count) {
  emit(b, "cf.switch $u, [", selector);
  emit_edge(b, "default: ", &edges[0]);
  for (int i = 1; i < count; i++) {
    emit(b, ", $d", first + i - 1);
    emit_edge(b, ": ", &edges[i]);
  }
  emit(b, "]\n");
}

static bool is_selector(const Value *value, const void *unused) {
  (void)unused;
  return value->known && value->type.element == I32;
}

// Emits the jump, and returns the number of its edges.
static int emit_jump(Builder *b, unsigned form, const Payload *payload, int join, Edge *edges) {
  int count = form == ONE_WAY ? 0 : 1, first = form == MANY_WAY ? draw_cases(b, &count) : 0;
  Value *selector = form == TWO_WAY ? condition_operand(b) : NULL;
  if (form == DEAD_END)
    selector = known_argument(b, I1, 1);
  if (form == MANY_WAY && !(selector = find_value(b, is_selector, NULL)))
    selector = (chance(b, OFTEN) ? known_constant : known_argument)(b, I32, pick(b, 3));
  for (int i = 0; i <= count; i++)
    edges[i] = form == DEAD_END && i == 1 ? (Edge){b->label_count++}
                                          : draw_edge(b, payload, join, i ? &edges[i - 1] : NULL);
  if (form == MANY_WAY) {
    emit_switch(b, selector, first, edges, count + 1);
    return count + 1;
  }
  emit(b, selector ? "cf.cond_br $v, " : "cf.br ", selector);
  for (int i = 0; i <= count; i++)
    emit_edge(b, i ? ", " : "", &edges[i]);
  emit(b, "\n");
  return count + 1;
}

static void emit_blocks(Builder *b, unsigned form, const Payload *payload, int join,
                        bool may_nest) {
  Edge edges[4];
  int count = emit_jump(b, form, payload, join, edges);
  for (int i = 0; i < count; i++) {
    if (edges[i].label == join || (i > 0 && edges[i].label == edges[i - 1].label))
      continue;
    Region region = open_region(b, false);
    Values arguments = block_arguments_like(b, &edges[i].passed);
    emit(b, "^bb$d($A):\n", edges[i].label, &arguments);
    if (form == DEAD_END && i == 1) {
      close_region(b, region);
      emit(b, "ub.unreachable\n");
    } else if (may_nest && form != DEAD_END && chance(b, OFTEN)) {
      emit_blocks(b, form, payload, join, false);
      close_region(b, region);
    } else {
      Edge onward = {join, write_body(b, region, payload)};
      emit_edge(b, "cf.br ", &onward);
      emit(b, "\n");
    }
  }
}

// Blocks that part and join again. Only the function and scf.execute_region may hold several.
static Value *write_jump(Builder *b, const Request *request) {
  Payload payload = draw_payload(b, request, false);
  bool wrapped = b->depth > 0 || chance(b, CORNER);
  Values results = {0};
  Region region;
  if (wrapped) {
    results = begin_op_like(b, &payload.values);
    emit(b, "scf.execute_region -> ($Y) {\n", &results);
    region = open_region(b, false);
  }
  int join = b->label_count++;
  emit_blocks(b, request->recipe->variant, &payload, join, true);
  Values joined = {0};
  for (int i = 0; i < payload.values.count; i++)
    values_add(&joined, new_value(b, &payload.values.at[i]->type));
  emit(b, "^bb$d($A):", join, &joined);
  if (!wrapped)
    return end_control(b, &payload, &joined);
  close_region(b, region);
  emit(b, "\nscf.yield $U\n}", &joined);
  return end_control(b, &payload, &results);
}

static Value *write_assert(Builder *b, const Request *request) {
  (void)request;
  Value *condition = (chance(b, EVEN) ? known_constant : known_argument)(b, I1, 1);
  emit(b, "cf.assert $v, \"holds\"\n", condition);
  return condition;
}

const Recipe branch_recipes[] = {
    {"scf.if", write_if, ANY_TYPE, .encloses = true},
    {"scf.index_switch", write_index_switch, ANY_TYPE},
    {"scf.execute_region", write_block, ANY_TYPE, 0, true, "scf.yield"},
    {0}};

const Recipe jump_recipes[] = {
    {"cf.br", write_jump, ANY_TYPE, 0, ONE_WAY},
    {"cf.cond_br", write_jump, ANY_TYPE, 0, TWO_WAY},
    {"cf.switch", write_jump, ANY_TYPE, 0, MANY_WAY},
    {"ub.unreachable", write_jump, SCALARS, 0, DEAD_END},
    {"cf.assert", write_assert, SCALAR | OF_BOOL, .effect = true},
    {"memref.alloca_scope", write_block, ANY_TYPE, 0, false, "memref.alloca_scope.return"},
    {0}};
