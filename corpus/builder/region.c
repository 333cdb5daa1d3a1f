// Regions, and making sure that what a program computes can be seen from outside it.
#include "corpus/builder/builder.h"

Region open_region(Builder *b, bool unordered) {
  Region region = {b->value_count, b->unordered};
  b->depth++;
  b->unordered |= unordered;
  return region;
}

static bool is_block_argument(const Value *value, const void *depth) {
  return value->is_block_argument && value->depth == *(const int *)depth;
}

void fill_region(Builder *b) {
  const Op *guest = b->guest;
  if (guest) {
    b->guest = NULL;
    if (!write_op(b, guest, &b->guest_request, NULL))
      b->guest = guest;
  }
  // A body with nothing in it is mostly folded away before any other pattern sees it.
  if (!walking(b) && b->bodies++ < 2)
    b->budget++;
  if (chance(b, CORNER)) {
    Value *argument = find_value(b, is_block_argument, &b->depth);
    if (argument)
      consume(b, argument);
  }
  if (!b->unordered && b->budget > 0 && chance(b, CORNER)) {
    Type buffer = draw_type(b, MEMREFS, 0, 2);
    b->budget--;
    write_named(b, chance(b, EVEN) ? "affine.store" : "memref.store", &buffer);
  }
}

static void forget_if_hidden(Value **value) {
  if (*value && !(*value)->visible)
    *value = NULL;
}

void close_region(Builder *b, Region region) {
  for (int i = region.first_value; i < b->value_count; i++)
    if (value_at(b, i)->depth >= b->depth)
      value_at(b, i)->visible = false;
  b->depth--;
  b->unordered = region.was_unordered;
  Echo *echo = &b->echo;
  echo->slice.valid = echo->transfer.valid = false;
  echo->position.count = 0;
  forget_if_hidden(&echo->padding);
  forget_if_hidden(&echo->condition);
  forget_if_hidden(&echo->mask);
}

int declare_external(Builder *b, const Values *arguments, const Type *result) {
  b->out = b->symbols;
  emit(b, "func.func private @external_$d($Y)", b->label_count, arguments);
  emit(b, result ? " -> $T\n" : "\n", result);
  b->out = b->body;
  return b->label_count++;
}

// Loop state that nothing reads is mostly left so, for the patterns that remove it.
static bool needs_observer(Builder *b, const Value *value) {
  return value->visible && value->depth == b->depth && !value->is_argument &&
         (value->uses == 0 || value->written) && (!value->is_constant || value->is_root) &&
         (!value->is_block_argument || (!value->known && chance(b, OFTEN)));
}

static void observe_buffer(Builder *b, Value *buffer) {
  if (type_count(&buffer->type) > 0 && chance(b, EVEN)) {
    Values position = position_in(b, &buffer->type, NULL);
    Type element = scalar_type(buffer->type.element);
    emit_op(b, &element, "memref.load $v[$V] : $t", buffer, &position, buffer);
    return;
  }
  Type plain = type_as(KIND_MEMREF, &buffer->type);
  Value *copy = new_argument(b, &plain);
  emit(b, "memref.copy $v, $v : $t to $t\n", buffer, copy, buffer, copy);
}

void observe_value(Builder *b, Value *value, Values *returned) {
  if (b->unordered || !needs_observer(b, value))
    return;
  if (value->type.kind == KIND_MEMREF && (!returned || b->short_lived || !chance(b, CORNER))) {
    observe_buffer(b, value);
  } else if (returned && returned->count < LISTED_ELEMENT_LIMIT) {
    values_add(returned, value);
  } else {
    int label = declare_external(b, &(Values){1, {value}}, NULL);
    emit(b, "func.call @external_$d($v) : ($t) -> ()\n", label, value, value);
  }
}

void observe_values(Builder *b, int first, Values *returned) {
  for (int i = first; i < b->value_count; i++)
    observe_value(b, value_at(b, i), returned);
}
