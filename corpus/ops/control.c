// The results, bodies and trip counts of loops and branches.
#include "corpus/ops/control.h"

// Somewhat larger than the target, so that shifted positions fit.
static Value *draw_source(Builder *b, const Type *target) {
  if (b->loop_depth > 0)
    return b->loop_source;
  if (chance(b, OFTEN))
    return NULL;
  Type type = type_as(KIND_MEMREF, target);
  for (int i = 0; i < type.rank; i++)
    type.sizes[i] += chance(b, CORNER);
  // Loops that pass a buffer from one to the next are what fusion looks for.
  b->twin = b->current;
  return operand(b, &type);
}

Payload draw_buffers(Builder *b, const Type *type) {
  Payload payload = {0};
  // A consumer reads its subject more often than it overwrites it.
  if (b->subject && b->loop_depth == 0 && !chance(b, OFTEN))
    payload.source = operand(b, type);
  payload.target = destination_operand(b, type);
  if (!payload.source)
    payload.source = draw_source(b, type);
  return payload;
}

Payload draw_payload(Builder *b, const Request *request, bool initialised) {
  Payload payload = {0};
  if (request->type.kind == KIND_MEMREF && type_count(&request->type) > 0 &&
      (b->loop_depth > 0 || !chance(b, CORNER))) {
    return draw_buffers(b, &request->type);
  }
  // A partner is mostly kept for the body.
  const Op *kept = b->partner && !chance(b, OFTEN) ? b->partner : NULL;
  b->partner = kept ? NULL : b->partner;
  static const uint8_t count_weights[] = {11, 4, 1};
  for (int count = 1 + (int)WEIGHTED(b, count_weights); count > 0; count--) {
    bool other = payload.values.count > 0 && chance(b, OFTEN);
    Type type = other ? draw_type(b, SCALARS | TENSOR, 0, 2) : request->type;
    values_add(&payload.values, initialised ? operand(b, &type) : new_value(b, &type));
  }
  b->partner = kept ? kept : b->partner;
  return payload;
}

Values block_arguments_like(Builder *b, const Values *like) {
  Values arguments = {0};
  for (int i = 0; i < like->count; i++)
    values_add(&arguments, new_block_argument(b, &like->at[i]->type));
  return arguments;
}

Values operands_like(Builder *b, const Values *like, Role role) {
  Values values = {0};
  for (int i = 0; i < like->count; i++) {
    const Type *type = &like->at[i]->type;
    bool repeat = i > 0 && type_identical(type, &like->at[i - 1]->type) &&
                  chance(b, like->at[i] == like->at[i - 1] ? EVEN : CORNER);
    values_add(&values, repeat ? values.at[i - 1] : exact_operand(b, type, role));
  }
  return values;
}

static bool is_carried(const Value *value, const void *type) {
  return value->is_block_argument && value->uses == 0 && type_alike(&value->type, type);
}

static Value *apply(Builder *b, const Op *op, Value *subject) {
  return op_accepts(op, &subject->type, true)
             ? write_op(b, op, &(Request){.type = subject->type, .forward = true}, subject)
             : NULL;
}

// Another loop of the same sort, or a store of something loaded and computed.
static void write_statement(Builder *b, const Payload *payload) {
  static const char *const accesses[][2] = {{"memref.load", "memref.store"},
                                            {"affine.load", "affine.store"},
                                            {"vector.transfer_read", "vector.transfer_write"},
                                            {"vector.load", "vector.store"},
                                            {"memref.load", "linalg.fill"}};
  if (b->loop_depth < MIN(payload->target->type.rank + 1, 3) && b->current->recipe->takes &&
      chance(b, b->loop_depth + 1 < payload->target->type.rank ? EVEN : SELDOM)) {
    b->loop_depth++;
    b->loop_source = payload->source;
    apply(b, b->current, payload->target);
    b->loop_depth--;
    return;
  }
  int outer_depth = b->loop_depth;
  b->loop_depth = 0;
  bool affine = g_str_has_prefix(b->current->name, "affine.");
  const char *const *pair = chance(b, CORNER) ? PICK(b, accesses) : accesses[affine];
  Value *loaded = payload->source ? apply(b, menu_op(b->menu, pair[0]), payload->source) : NULL;
  if (chance(b, OFTEN)) {
    Value *old = apply(b, menu_op(b->menu, pair[0]), payload->target);
    if (old && loaded && type_identical(&old->type, &loaded->type))
      emit_combination(b, old, loaded, false);
  } else if (loaded && chance(b, OFTEN)) {
    consume(b, loaded);
  }
  apply(b, menu_op(b->menu, pair[1]), payload->target);
  b->loop_depth = outer_depth;
}

// The same for a carried tensor or vector: a part of it is read, changed and put back.
static void update_part(Builder *b, Value *whole) {
  static const char *const tensor[][2] = {{"tensor.extract_slice", "tensor.insert_slice"},
                                          {"vector.transfer_read", "vector.transfer_write"},
                                          {"tensor.extract", "tensor.insert"}};
  static const char *const vector[][2] = {
      {"vector.extract", "vector.insert"},
      {"vector.extract_strided_slice", "vector.insert_strided_slice"}};
  const char *const *pair = whole->type.kind == KIND_TENSOR ? PICK(b, tensor) : PICK(b, vector);
  const Op *insert = menu_op(b->menu, pair[1]);
  Value *part = apply(b, menu_op(b->menu, pair[0]), whole);
  if (!part || !op_accepts(insert, &whole->type, false))
    return;
  part->uses++; // or it would be its own other operand
  emit_combination(b, part, exact_operand(b, &part->type, ROLE_SIDE), false);
  write_op(b, insert, &(Request){.type = whole->type}, whole);
}

static void write_contents(Builder *b, const Payload *payload) {
  int loop_depth = b->loop_depth;
  b->loop_depth = 0;
  fill_region(b);
  b->loop_depth = loop_depth;
  if (payload->target && !chance(b, RARE))
    write_statement(b, payload);
  // Left alone, a carried value would mostly be passed on as it is.
  Value *carried =
      payload->values.count ? find_value(b, is_carried, &payload->values.at[0]->type) : NULL;
  if (carried && type_in(&carried->type, TENSORS | VECTOR) && chance(b, OFTEN))
    update_part(b, carried);
  else if (carried && chance(b, 100 - OFTEN))
    consume(b, carried);
}

Values write_body(Builder *b, Region region, const Payload *payload) {
  bool outer_yields = b->yields_buffer;
  b->yields_buffer |= payload->values.count && payload->values.at[0]->type.kind == KIND_MEMREF;
  // Many patterns want an arm that only yields. A loop that does is soon folded away.
  bool is_loop = b->current->recipe->takes;
  bool lone = !b->guest && payload->values.count && chance(b, is_loop ? SELDOM : EVEN);
  if (!lone)
    write_contents(b, payload);
  Values yielded = operands_like(b, &payload->values, lone ? ROLE_LEAF : ROLE_MAIN);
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
    results->at[i]->uses = chance(b, OFTEN);
  return payload->target ? end_update(b, payload->target) : end_op_with(b, results);
}

Trips draw_trips(Builder *b, const Type *indexed, int dimension) {
  static const int counts[] = {2, 1, 0, 3, 4};
  static const uint8_t weights[] = {6, 3, 2, 4, 1};
  Trips trips = {.step = chance(b, OFTEN) ? pick_between(b, 2, 3) : 1};
  trips.lower = chance(b, OFTEN) ? pick(b, 4) + 1 : 0;
  int count = counts[WEIGHTED(b, weights)];
  // A last step may overshoot; an empty loop may have its bounds the wrong way round.
  trips.upper =
      trips.lower + count * trips.step - (chance(b, OFTEN) && (trips.step > 1 || count == 0));
  if (indexed && dimension < indexed->rank) {
    trips.lower = MIN(trips.lower, indexed->sizes[dimension]);
    trips.upper =
        chance(b, OFTEN) ? MIN(trips.upper, indexed->sizes[dimension]) : indexed->sizes[dimension];
  } else if (chance(b, RARE)) {
    trips.lower -= 3;
    trips.upper -= 3;
  }
  trips.last = trips.lower + MAX(trips.upper - trips.lower - 1, 0) / trips.step * trips.step;
  return trips;
}

Trips draw_nested_trips(Builder *b, const Request *request) {
  bool indexes = request->type.kind == KIND_MEMREF ? !chance(b, CORNER) : chance(b, EVEN);
  return draw_trips(b, indexes ? &request->type : NULL, b->loop_depth);
}

Value *new_induction(Builder *b, Element element, Trips trips) {
  Type type = scalar_type(element);
  return with_range(new_block_argument(b, &type), trips.lower, trips.last);
}

void use_induction(Builder *b, Value *induction, Trips trips, Value *upper) {
  if (!chance(b, OFTEN))
    return;
  if (induction->type.element != INDEX || !chance(b, EVEN)) {
    induction->visible = false;
    Value *other = operand_for(b, &induction->type, ROLE_LEAF);
    induction->visible = true;
    emit_combination(b, induction, other, chance(b, EVEN));
    return;
  }
  int size = chance(b, OFTEN) ? draw_positive_size(b) : trips.step;
  upper = upper ? upper : known_constant(b, INDEX, trips.upper);
  emit_op(b, &INDEX_TYPE, "$s affine_map<(d0, d1) -> ($d, d1 - d0)>($v, $v)",
          chance(b, CORNER) ? "affine.max" : "affine.min", size, induction, upper);
}

void emit_parallel_store(Builder *b, const char *dialect, const Payload *payload,
                         const Values *inductions) {
  Value *buffer = payload->target, *source = payload->source;
  Values position = *inductions;
  while (position.count < buffer->type.rank)
    values_add(&position, known_constant(b, INDEX, 0));
  Type type = scalar_type(buffer->type.element);
  if (source && source != buffer) {
    bool was_affine_only = b->affine_only;
    b->affine_only = true;
    Values read = chance(b, EVEN) ? position_in(b, &source->type, NULL) : position;
    b->affine_only = was_affine_only;
    emit_op(b, &type, "$s.load $v[$V] : $t", dialect, source, &read, source);
  } else if (chance(b, EVEN)) {
    emit_op(b, &type, "$s.load $v[$V] : $t", dialect, buffer, &position, buffer);
  }
  Value *stored = twist_value(b, operand(b, &type));
  emit(b, "$s.store $v, $v[$V] : $t\n", dialect, stored, buffer, &position, buffer);
}
