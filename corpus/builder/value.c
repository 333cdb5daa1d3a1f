// The values of the program so far. An argument can be added at any time, as the function's
// signature is written last.
#include "corpus/builder/builder.h"

Value *new_value(Builder *b, const Type *type) {
  if (b->value_count == (int)b->values->len)
    g_ptr_array_add(b->values, g_new(Value, 1));
  Value *value = value_at(b, b->value_count);
  *value = (Value){.type = *type, .number = b->value_count++, .depth = b->depth};
  return value;
}

Value *with_range(Value *value, int low, int high) {
  value->known = true;
  value->low = low;
  value->high = high;
  return value;
}

Value *new_argument(Builder *b, const Type *type) {
  Value *value = new_value(b, type);
  value->depth = 0;
  value->visible = value->is_argument = true;
  value->type.read_only = false;
  b->argument_count++;
  return value;
}

Value *known_argument(Builder *b, Element element, int number) {
  // Past the last hint nothing would say what the argument must be.
  if (b->argument_count >= HINT_MAXIMUM_ARGUMENTS / 2)
    return known_constant(b, element, number);
  Type type = scalar_type(element);
  return with_range(new_argument(b, &type), number, number);
}

Value *new_block_argument(Builder *b, const Type *type) {
  Value *value = new_value(b, type);
  value->visible = value->is_block_argument = true;
  return value;
}

Value *find_value(Builder *b, ValueTest test, const void *context) {
  Values found = {0};
  for (int i = b->value_count - 1; i >= 0 && found.count < LISTED_ELEMENT_LIMIT; i--)
    if (value_at(b, i)->visible && test(value_at(b, i), context))
      values_add(&found, value_at(b, i));
  return found.count ? found.at[pick(b, found.count)] : NULL;
}
