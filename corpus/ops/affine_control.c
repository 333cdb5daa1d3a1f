// Affine loops, conditions and memory accesses.
#include "corpus/ops/control.h"

// A map whose greatest (or least) result is the bound.
static AffineMap draw_bound(Builder *b, int bound, bool is_lower, bool inline_operands) {
  AffineMap map = affine_map_begin(inline_operands);
  if (chance(b, OFTEN))
    affine_map_add_within(b, &map, bound, bound);
  else
    g_string_printf(map.results, "%d", bound);
  if (!inline_operands && chance(b, CORNER))
    affine_map_add_within(b, &map, is_lower ? bound - 2 : bound, is_lower ? bound : bound + 2);
  return map;
}

static Value *new_affine_induction(Builder *b, Trips trips) {
  Value *induction = new_induction(b, INDEX, trips);
  induction->affine = true;
  return induction;
}

static Value *write_for(Builder *b, const Request *request) {
  Trips trips = draw_nested_trips(b, request);
  AffineMap lower = draw_bound(b, trips.lower, true, false),
            upper = draw_bound(b, trips.upper, false, false);
  Payload payload = draw_payload(b, request, true);
  Values results = begin_op_like(b, &payload.values);
  Region region = open_region(b, false);
  Value *induction = new_affine_induction(b, trips);
  Values carried = block_arguments_like(b, &payload.values);
  emit(b, "affine.for $n = max ", induction);
  emit_affine_map(b, &lower);
  emit(b, " to min ");
  emit_affine_map(b, &upper);
  emit(b, " step $d", trips.step);
  if (carried.count) {
    emit(b, " iter_args(");
    emit_initialisers(b, &carried, &payload.values);
    emit(b, ") -> ($Y)", &results);
  }
  emit(b, " {\n");
  use_induction(b, induction, trips, NULL);
  finish_body(b, region, &payload, "affine.yield");
  return end_control(b, &payload, &results);
}

static Value *write_if(Builder *b, const Request *request) {
  AffineMap set = affine_map_begin(false);
  set.is_set = true;
  bool was_affine_only = b->affine_only;
  b->affine_only = true;
  for (int count = pick_between(b, 1, 2); count > 0; count--) {
    affine_map_add_any(b, &set);
    g_string_append_printf(set.results, " - %d", pick(b, 4));
    g_string_append(set.results, chance(b, CORNER) ? " == 0" : " >= 0");
  }
  b->affine_only = was_affine_only;
  Payload payload = draw_payload(b, request, false);
  Values results = begin_op_like(b, &payload.values);
  emit(b, "affine.if ");
  emit_affine_map(b, &set);
  emit(b, " -> ($Y) {\n", &results);
  finish_body(b, open_region(b, false), &payload, "affine.yield");
  if (results.count || chance(b, EVEN)) {
    emit(b, " else {\n");
    finish_body(b, open_region(b, false), &payload, "affine.yield");
  }
  return end_control(b, &payload, &results);
}

static void emit_bounds(Builder *b, const char *prefix, AffineMap *bounds, int count) {
  emit(b, "$s (", prefix);
  for (int i = 0; i < count; i++) {
    emit(b, i ? ", " : "");
    emit_affine_map(b, &bounds[i]);
  }
  emit(b, ")");
}

static Value *write_parallel(Builder *b, const Request *request) {
  static const char *const integer[] = {"addi", "muli", "andi", "ori"};
  static const char *const floating[] = {"addf", "mulf", "maximumf", "minimumf"};
  const Type *indexed = request->type.kind == KIND_MEMREF ? &request->type : NULL;
  if (type_count(&request->type) == 0)
    return NULL;
  Payload buffers = indexed ? draw_buffers(b, indexed) : (Payload){0};
  Value *buffer = buffers.target;
  int count = pick_between(b, 1, indexed ? MIN(indexed->rank, 2) : 2);
  Trips trips[2];
  AffineMap lower[2], upper[2];
  for (int i = 0; i < count; i++) {
    trips[i] = draw_trips(b, indexed, i);
    lower[i] = draw_bound(b, trips[i].lower, true, true);
    upper[i] = draw_bound(b, trips[i].upper, false, true);
  }
  Value *result = buffer ? buffer : begin_op(b, &request->type);
  Region region = open_region(b, true);
  Values inductions = {0};
  for (int i = 0; i < count; i++)
    values_add(&inductions, new_affine_induction(b, trips[i]));
  emit(b, "affine.parallel ($N)", &inductions);
  emit_bounds(b, " =", lower, count);
  emit_bounds(b, " to", upper, count);
  emit(b, count == 1 ? " step ($d)" : " step ($d, $d)", trips[0].step, trips[count - 1].step);
  if (!buffer)
    emit(b, " reduce (\"$s\") -> $t",
         type_in(&request->type, SCALAR | OF_FLOAT) ? PICK(b, floating) : PICK(b, integer), result);
  emit(b, " {\n");
  Payload payload = {{!buffer, {result}}};
  if (buffer)
    emit_parallel_store(b, "affine", &buffers, &inductions);
  finish_body(b, region, &payload, "affine.yield");
  return end_update(b, result);
}

enum { STORES = 1, OF_VECTOR = 2, PREFETCHES = 4 };

static Value *write_access(Builder *b, const Request *request) {
  unsigned variant = request->recipe->variant;
  Type type, moved = scalar_type(request->type.element);
  if (variant & OF_VECTOR ? !draw_vector_window(b, request, 1, &type, &moved) || moved.hidden
                          : !container_for(b, request, KIND_MEMREF, &type))
    return NULL;
  AffineMap map = affine_map_begin(true);
  for (int i = 0; i < type.rank; i++)
    affine_map_add_within(b, &map, 0,
                          type.sizes[i] - (moved.rank && i == type.rank - 1 ? moved.sizes[0] : 1));
  b->echo.position_type = type;
  b->echo.position.count = 0;
  Value *stored = variant & STORES ? operand(b, &moved) : NULL;
  Value *buffer = stored ? destination_operand(b, &type) : operand(b, &type);
  if (moved.rank)
    buffer = with_unit_stride(b, buffer);
  Value *result = variant & (STORES | PREFETCHES) ? buffer : begin_op(b, &moved);
  emit(b, stored ? "$s $v, " : "$s ", request->name, stored);
  emit(b, "$v[", buffer);
  emit_affine_map(b, &map);
  emit(b, variant & PREFETCHES ? "], read, locality<1>, data : $t" : "] : $t", buffer);
  if (moved.rank)
    emit(b, ", $T", &moved);
  return stored ? end_update(b, result) : end_op(b, result);
}

const Recipe affine_control_recipes[] = {
    {"affine.for", write_for, ANY_TYPE, ANY_TYPE, .encloses = true},
    {"affine.if", write_if, ANY_TYPE, .encloses = true},
    {"affine.parallel", write_parallel, SCALAR | MEMREF | OF_NUMBER, MEMREFS, .minimum_rank = 1},
    {0}};

const Recipe affine_access_recipes[] = {
    {"affine.load", write_access, SCALARS, MEMREFS, .effect = true},
    {"affine.store", write_access, MEMREFS, MEMREFS | SCALAR, STORES, .effect = true},
    {"affine.vector_load", write_access, VECTORS, MEMREFS, OF_VECTOR, NULL, 1, .effect = true},
    {"affine.vector_store", write_access, MEMREFS, MEMREFS | VECTOR, OF_VECTOR | STORES, NULL, 1,
     .effect = true},
    {"affine.prefetch", write_access, 0, MEMREFS, PREFETCHES, .effect = true},
    {0}};
