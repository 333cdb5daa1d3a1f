// The results, bodies and trip counts of loops and branches.
#include "corpus/ops/control.h"

Payload draw_payload(Builder *b, const Request *request, bool initialised) {
  Payload payload = {0};
  if (request->type.kind == KIND_MEMREF && (type_count(&request->type) > 0 && !chance(b, CORNER))) {
    payload.target = destination_operand(b, &request->type);
    return payload;
  }
  static const uint8_t count_weights[] = {11, 4, 1};
  for (int count = 1 + (int)WEIGHTED(b, count_weights); count > 0; count--) {
    bool other = payload.values.count > 0 && chance(b, FRESH_DETAIL);
    Type type = other ? draw_type(b, SCALARS | TENSOR, 0, 2) : request->type;
    values_add(&payload.values, initialised ? operand(b, &type) : new_value(b, &type));
  }
  return payload;
}

Values block_arguments_like(Builder *b, const Values *like) {
  Values arguments = {0};
  for (int i = 0; i < like->count; i++)
    values_add(&arguments, new_block_argument(b, &like->at[i]->type));
  return arguments;
}

Values operands_like(Builder *b, const Values *like) {
  Values values = {0};
  for (int i = 0; i < like->count; i++) {
    const Type *type = &like->at[i]->type;
    bool repeat = i > 0 && type_identical(type, &like->at[i - 1]->type) && chance(b, CORNER);
    values_add(&values, repeat ? values.at[i - 1] : exact_operand(b, type, ROLE_MAIN));
  }
  return values;
}

static bool is_carried(const Value *value, const void *type) {
  return value->is_block_argument && value->uses == 0 && type_alike(&value->type, type);
}

Values write_body(Builder *b, Region region, const Payload *payload) {
  static const char *const writers[] = {"memref.store", "affine.store", "vector.transfer_write",
                                        "linalg.fill", "vector.store"};
  bool outer_yields = b->yields_buffer;
  b->yields_buffer |= payload->values.count && payload->values.at[0]->type.kind == KIND_MEMREF;
  fill_region(b);
  if (payload->target && !chance(b, RARE)) {
    const Op *writer =
        menu_named(b->menu, writers[chance(b, EVEN) ? pick(b, G_N_ELEMENTS(writers)) : 0])
            ->pdata[0];
    if (op_accepts(writer, &payload->target->type, true))
      write_op(b, writer, &(Request){.type = payload->target->type, .forward = true},
               payload->target);
  }
  // Left alone, a carried value would mostly be passed on as it is.
  Value *carried =
      payload->values.count ? find_value(b, is_carried, &payload->values.at[0]->type) : NULL;
  if (carried && !chance(b, FRESH_DETAIL))
    consume(b, carried);
  Values yielded = operands_like(b, &payload->values);
  for (int i = 0; i < yielded.count; i++)
    yielded.at[i]->uses++;
  observe_values(b, region.first_value, NULL);
  close_region(b, region);
  b->yields_buffer = outer_yields;
  return yielded;
}

void finish_body(Builder *b, Region region, const Payload *payload, const char *terminator) {
  Values yielded = write_body(b, region, payload);
  emit(b, "$s $U\n}", terminator, &yielded);
}

void emit_initialisers(Builder *b, const Values *arguments, const Values *initial) {
  for (int i = 0; i < arguments->count; i++)
    emit(b, i ? ", $n = $v" : "$n = $v", arguments->at[i], initial->at[i]);
}

Value *end_control(Builder *b, const Payload *payload, const Values *results) {
  for (int i = 1; i < results->count; i++)
    results->at[i]->uses = chance(b, FRESH_DETAIL);
  return payload->target ? end_update(b, payload->target) : end_op_with(b, results);
}

Trips draw_trips(Builder *b, const Type *indexed, int dimension) {
  static const int counts[] = {2, 1, 0, 3, 4};
  static const uint8_t weights[] = {6, 3, 2, 4, 1};
  Trips trips = {.step = chance(b, FRESH_DETAIL) ? pick_between(b, 2, 3) : 1};
  trips.lower = chance(b, FRESH_DETAIL) ? pick(b, 4) + 1 : 0;
  int count = counts[WEIGHTED(b, weights)];
  // A last step may overshoot; an empty loop may have its bounds the wrong way round.
  trips.upper = trips.lower + count * trips.step -
                (chance(b, FRESH_DETAIL) && (trips.step > 1 || count == 0));
  if (indexed && dimension < indexed->rank) {
    trips.lower = MIN(trips.lower, indexed->sizes[dimension]);
    trips.upper = chance(b, FRESH_DETAIL) ? MIN(trips.upper, indexed->sizes[dimension])
                                          : indexed->sizes[dimension];
  } else if (chance(b, RARE)) {
    trips.lower -= 3;
    trips.upper -= 3;
  }
  trips.last = trips.lower + MAX(trips.upper - trips.lower - 1, 0) / trips.step * trips.step;
  return trips;
}

Value *new_induction(Builder *b, Element element, Trips trips) {
  Type type = scalar_type(element);
  return with_range(new_block_argument(b, &type), trips.lower, trips.last);
}

void emit_parallel_store(Builder *b, const char *dialect, Value *buffer, const Values *inductions) {
  Values position = *inductions;
  while (position.count < buffer->type.rank)
    values_add(&position, known_constant(b, INDEX, 0));
  Type type = scalar_type(buffer->type.element);
  if (chance(b, EVEN))
    emit_op(b, &type, "$s.load $v[$V] : $t", dialect, buffer, &position, buffer);
  Value *stored = twist_value(b, operand(b, &type));
  emit(b, "$s.store $v, $v[$V] : $t\n", dialect, stored, buffer, &position, buffer);
}
