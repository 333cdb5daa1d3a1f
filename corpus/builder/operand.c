// Growth in both directions: an operand may be the result of a new op, and a result may get a new
// consumer. Each such op is charged to the budget.
#include "corpus/builder/builder.h"

Value *write_op(Builder *b, const Op *op, const Request *request, Value *subject) {
  if (b->unordered && (op->recipe->effect || (request->type.kind == KIND_MEMREF)))
    return NULL;
  Request named = *request;
  named.name = op->name;
  named.recipe = op->recipe;
  const Op *outer_op = b->current, *outer_twin = b->twin;
  Value *outer_subject = b->subject;
  ChoiceRecord outer_record = choices_enter(b->choices);
  b->current = op;
  b->twin = NULL;
  if (b->history_count < HISTORY_LIMIT)
    b->history[b->history_count++] = op;
  b->subject = subject;
  Value *result = op->recipe->write(b, &named);
  b->current = outer_op;
  b->twin = outer_twin;
  b->subject = outer_subject;
  choices_leave(b->choices, outer_record);
  return result;
}

Value *write_named(Builder *b, const char *name, const Type *result) {
  return write_op(b, menu_op(b->menu, name), &(Request){.type = *result}, NULL);
}

static Value *try_neighbour(Builder *b, const Op *op, const Type *type, Value *subject) {
  if (!op || !op_accepts(op, type, subject))
    return NULL;
  // A body brings several ops of its own.
  int cost = 1 + op->recipe->encloses;
  b->budget -= cost;
  Value *result = write_op(b, op, &(Request){.type = *type, .forward = subject}, subject);
  b->budget += result ? 0 : cost;
  if (result && !subject)
    b->twin = op;
  return result;
}

static Value *try_twin(Builder *b, const Type *type) {
  const Op *twin = b->twin;
  // A twin's own twins would never end.
  if (!twin || b->budget < 0 || !op_accepts(twin, type, false) || !chance(b, TWIN_PRODUCER))
    return NULL;
  int budget = b->budget;
  b->budget = 0;
  Value *result = try_neighbour(b, twin, type, NULL);
  b->budget = budget;
  return result;
}

static const Op *draw_neighbour(Builder *b, const Type *type, bool forward) {
  if (!walking(b) && b->history_count > 1 && chance(b, RECURRING_OP))
    return b->history[pick(b, b->history_count)];
  if (!walking(b) && !forward && b->depth > 0 && b->echo.condition && chance(b, NESTED_BRANCH))
    return menu_op(b->menu, "scf.if");
  bool as_view = !walking(b) && !forward && type->kind == KIND_MEMREF && chance(b, VIEW_PRODUCER);
  return menu_draw(b->menu, b->choices, type, forward,
                   as_view ? menu_op(b->menu, "memref.subview") : b->current);
}

static Value *try_partner(Builder *b, const Type *type, Value *subject) {
  const Op *partner = b->partner;
  if (!partner || !op_accepts(partner, type, subject) || (!subject && chance(b, SKIP_PARTNER)))
    return NULL;
  b->partner = NULL;
  Value *result = try_neighbour(b, partner, type, subject);
  b->partner = result ? NULL : partner;
  return result;
}

static Value *grow(Builder *b, const Type *type, Value *subject) {
  Value *result = NULL;
  for (int i = 0; !result && b->budget > 0 && i < (walking(b) ? 1 : ATTEMPTS); i++)
    result = try_neighbour(b, draw_neighbour(b, type, subject), type, subject);
  return result;
}

Value *consume(Builder *b, Value *value) {
  Value *result = try_partner(b, &value->type, value);
  return result ? result : grow(b, &value->type, value);
}

static bool is_alike(const Value *value, const void *type) {
  return type_alike(&value->type, type);
}

static bool is_unused_inner(const Value *value, const void *type) {
  return value->depth > 0 && value->uses == 0 && is_alike(value, type);
}

static Value *fresh_argument(Builder *b, const Type *type) {
  Type stated = *type;
  if (type->kind == KIND_MEMREF && !type->layout.strided && chance(b, CORNER))
    draw_layout(b, &stated);
  return new_argument(b, &stated);
}

static Value *operand_from(Builder *b, const Type *type, Origin origin) {
  bool buffer = type->kind == KIND_MEMREF;
  switch (origin) {
  case FROM_OP:
    return grow(b, type, NULL);
  case FROM_CONSTANT:
    return buffer ? find_value(b, is_alike, type) : new_constant(b, type);
  case FROM_POISON:
    return buffer ? NULL : new_poison(b, type);
  case FROM_EXISTING:
    return find_value(b, is_alike, type);
  default:
    return NULL;
  }
}

Value *operand_for(Builder *b, const Type *type, Role role) {
  Value *value = b->subject;
  if (value && is_alike(value, type)) {
    b->subject = NULL;
    return value;
  }
  if (role != ROLE_LEAF && (value = try_partner(b, type, NULL)))
    return value;
  if (b->depth > 0 && (value = find_value(b, is_unused_inner, type)) && !chance(b, IGNORE_UNUSED))
    return value;
  if (role == ROLE_MAIN && (value = try_twin(b, type)))
    return value;
  Origin origin = WEIGHTED(b, ORIGIN_WEIGHTS[role]);
  // Once the budget is spent, its share goes to values that give patterns something to match.
  if (origin == FROM_OP && b->budget <= 0 && !walking(b))
    origin = WEIGHTED(b, ORIGIN_WEIGHTS[ROLE_LEAF]);
  value = operand_from(b, type, origin);
  return value ? value : fresh_argument(b, type);
}

// Whether a cast from one buffer type to the other holds whatever the run-time strides are.
static bool casts_safely(const Type *from, const Type *to) {
  if (from->space != to->space || !to->layout.strided)
    return from->space == to->space && !from->layout.strided;
  Layout layout = type_strides(from);
  for (int i = 0; i < to->rank; i++)
    if (to->layout.strides[i] != DYNAMIC && to->layout.strides[i] != layout.strides[i])
      return false;
  return to->layout.offset == DYNAMIC || to->layout.offset == layout.offset;
}

Value *exact_operand(Builder *b, const Type *type, Role role) {
  int first_new = b->value_count;
  Value *value = operand_for(b, type, role);
  if (value->type.read_only && !type->read_only)
    return new_argument(b, type);
  if (type_identical(&value->type, type))
    return value;
  if (type->kind == KIND_TENSOR)
    return emit_op(b, type, "tensor.cast $u to $R", value);
  // Nothing else can know the type of an argument that was made just now.
  if (value->is_argument && value->uses == 0 && value->number == first_new &&
      b->value_count == first_new + 1) {
    value->type = *type;
    return value;
  }
  return casts_safely(&value->type, type) ? emit_op(b, type, "memref.cast $u to $R", value)
                                          : new_argument(b, type);
}

Values same_operands(Builder *b, const Type *type, int count) {
  Values values = {.count = count};
  int first = pick(b, count);
  // A walk comes to constants by itself, and would only repeat itself.
  Role role = count > 1 && !walking(b) && chance(b, CORNER) ? ROLE_FIXED : ROLE_MAIN;
  values.at[first] = operand(b, type);
  for (int i = 0; i < count; i++)
    if (i != first)
      values.at[i] = exact_operand(b, &values.at[first]->type, role);
  return values;
}

Value *scalar_operand(Builder *b, Element element) {
  Type type = scalar_type(element);
  return operand_for(b, &type, ROLE_SIDE);
}

Value *destination_operand(Builder *b, const Type *type) {
  bool is_subject = b->subject && is_alike(b->subject, type);
  Value *value = NULL;
  if (type->kind == KIND_TENSOR && !is_subject && b->budget > 0 && chance(b, FILLED_DESTINATION) &&
      (value = try_neighbour(b, menu_op(b->menu, "linalg.fill"), type, NULL)))
    return value;
  if (type->kind == KIND_TENSOR && !is_subject && chance(b, EVEN))
    return write_named(b, "tensor.empty", type);
  value = operand_for(b, type, ROLE_DESTINATION);
  return value->type.read_only ? new_argument(b, type) : value;
}

Value *padding_operand(Builder *b, Element element) {
  Value *last = b->echo.padding;
  if (last && last->type.element == element && echoes(b))
    return last;
  return b->echo.padding = scalar_operand(b, element);
}

Value *condition_operand(Builder *b) {
  if (b->echo.condition && !b->subject && echoes(b))
    return b->echo.condition;
  Type type = scalar_type(I1);
  Value *value = operand(b, &type);
  // Branching on poison is undefined.
  return b->echo.condition = value->is_poison ? new_argument(b, &type) : value;
}

Value *identity_buffer_operand(Builder *b, const Type *type) {
  Value *value = operand(b, type);
  if (!value->type.layout.strided)
    return value;
  Type plain = type_as(KIND_MEMREF, type);
  return new_argument(b, &plain);
}

Value *updated_operand(Builder *b, const Type *type, const Value *source) {
  Value *value = destination_operand(b, type);
  // Writing a buffer while reading it elsewhere depends on the order of the iterations.
  if (type->kind == KIND_MEMREF && value == source)
    return new_argument(b, type);
  if (value->type.hidden == type->hidden)
    return value;
  Type stated = value->type;
  stated.hidden = type->hidden;
  return emit_op(b, &stated, "$s.cast $u to $R", type->kind == KIND_MEMREF ? "memref" : "tensor",
                 value);
}
